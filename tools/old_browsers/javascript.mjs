// An ESLint rule that finds the JavaScript and HTML which the oldest supported browsers lack.
// It knows no types, so it goes by names: a method counts if no object at all has it there.

import { data, partsOf, reporter, unsupportedNames } from "./support.mjs";

const { api, html, javascript } = data;
const { builtins, regular_expressions: patterns } = javascript;

/** We use these where a browser has them, and do without them elsewhere. */
const OPTIONAL = [
  // `core/inert.js` and `base.css` stand in for it.
  "inert",
  // The simulator's buzzer then tries to sound at once.
  "userActivation",
  // An iPhone's silent switch then mutes the page.
  "audioSession",
];
const INSTANCES = {
  crypto: api.Crypto,
  document: api.Document,
  history: api.History,
  location: api.Location,
  navigator: api.Navigator,
  window: api.Window,
};
const GLOBALS = new Map([api.Window, api, builtins].flatMap(partsOf));
const ELEMENTS = [api.Element, api.HTMLElement, api.HTMLDialogElement, api.HTMLInputElement];
const COMMON = [...Object.values(builtins), ...ELEMENTS, api.Document, api.HTMLFormElement];
const OTHERS = Object.values(api).flatMap(partsOf);
const NEW_ANYWHERE = unsupportedNames([...COMMON.flatMap(partsOf), ...OTHERS]);
/** Other objects' methods have everyday names, as our own functions do. */
const METHODS = new Map([
  ...COMMON.flatMap(partsOf).filter(([name]) => NEW_ANYWHERE.has(name)),
  // Some object or other has had each of these for longer than an array has.
  ...unsupportedNames([builtins.Array, builtins.String].flatMap(partsOf)),
]);

export function create(context) {
  const report = reporter(context);
  const check = (node, name, feature) => OPTIONAL.includes(name) || report(node, name, feature);
  const ownerOf = ({ name }) =>
    INSTANCES[name] ?? (/^[A-Z][a-z]|^(JSON|URL|CSS)$/.test(name) ? GLOBALS.get(name) : undefined);
  return {
    "Program:exit"(program) {
      for (const { identifier } of context.sourceCode.getScope(program).through) {
        check(identifier, identifier.name, GLOBALS.get(identifier.name));
      }
    },
    "MemberExpression[computed=false]"(node) {
      const [owner, { name }] = [ownerOf(node.object), node.property];
      if (owner) check(node, name, owner[name] ?? owner[`${name}_static`]);
      else if (node.parent.callee === node) check(node, name, METHODS.get(name));
    },
    "CallExpression[callee.name=h] > Literal:first-child"(node) {
      const [tag] = String(node.value).split(".");
      check(node, `<${tag}>`, html.elements[tag]);
    },
    "CallExpression[callee.name=h] > ObjectExpression > Property"({ key }) {
      if (key.name === "popover") check(key, key.name, html.global_attributes.popover);
    },
    "CallExpression[callee.property.name=/^(querySelector|querySelectorAll|matches|closest)$/]"(
      node,
    ) {
      const selector = context.sourceCode.getText(node.arguments[0]);
      for (const [, name] of selector.matchAll(/:([a-z-]+)/g)) {
        check(node, `:${name}`, data.css.selectors[name]);
      }
    },
    "Literal[regex]"(node) {
      if (/\(\?<[=!]/.test(node.regex.pattern)) {
        check(node, "Lookbehind", patterns.lookbehind_assertion);
      }
    },
  };
}
