// An ESLint rule that finds the CSS which the oldest supported browsers lack.

import { data, partsOf, reporter, unsupportedNames } from "./support.mjs";

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** A browser that ignores one of these only looks plainer. */
const HARMLESS = [
  ...["accent-color", "field-sizing", "scrollbar-color", "scrollbar-width", "resize", "cursor"],
  // The browser then draws its own ring round the focus.
  "focus-visible",
];

const below = (feature) => partsOf(feature).flatMap((part) => [part, ...below(part[1])]);
const FUNCTIONS = unsupportedNames(below(types));

/** MDN has one entry for each of these families of units. */
const UNIT_FAMILIES = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};

function unit(name) {
  const family = Object.keys(UNIT_FAMILIES).find((each) => UNIT_FAMILIES[each].test(name));
  return types.length[family ?? name];
}

export function create(context) {
  const { sourceCode } = context;
  const report = reporter(context);
  const check = (node, name, ...rest) => HARMLESS.includes(name) || report(node, name, ...rest);

  // By its text, because the parser leaves a custom property's value whole.
  function checkValue(node, property) {
    const text = sourceCode.getText(node).replace(/url\(.*?\)|".*?"|--[\w-]+|#\w+/g, "");
    for (const [, name] of text.matchAll(/\d([a-z]+)/g)) check(node, name, unit(name));
    for (const [, name, call] of text.matchAll(/(?<![\w-])([a-z][\w-]*)(\()?/g)) {
      if (call) check(node, `${name}()`, property?.[name] ?? FUNCTIONS.get(name));
      else check(node, name, property?.[name]);
    }
  }

  const checkSelector = (node) => check(node, node.name, selectors[node.name]);
  const checkNesting = (node) => check(node, "Nesting", selectors.nesting);
  return {
    "Block > Declaration"(node) {
      const name = node.property;
      if (HARMLESS.includes(name)) return;
      const { children } = sourceCode.getParent(node);
      const prefixed = children.some(({ property }) => property === `-webkit-${name}`);
      check(node, name, properties[name], prefixed ? "-webkit-" : undefined);
      checkValue(node.value, prefixed ? null : properties[name]);
    },
    PseudoClassSelector: checkSelector,
    PseudoElementSelector: checkSelector,
    NestingSelector: checkNesting,
    "Rule Rule, Rule Atrule": checkNesting,
    Atrule: (node) => check(node, `@${node.name}`, atRules[node.name]),
    Feature: (node) => check(node, node.name, atRules.media[node.name.replace(/^(min|max)-/, "")]),
    FeatureRange: (node) => check(node, "A range in a media query", atRules.media.range_syntax),
  };
}
