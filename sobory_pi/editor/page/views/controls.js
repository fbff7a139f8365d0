// The buttons and fields that every step is made of.

import { h } from "/private/core/dom.js";
import { icon } from "/private/views/art.js";
import { change } from "../core/state.js";
import { say } from "../core/translation.js";

const OWN_ICONS = ["plus", "minus", "redo", "copy", "bin", "up", "download", "upload", "pencil"];

export function glyph(name) {
  if (!OWN_ICONS.includes(name)) return icon(name);
  const use = h("use", { href: `/editor/icons.svg#${name}` });
  return h("svg.controls", { "aria-hidden": true }, use);
}

/**
 * A button. One that is `off` keeps the focus, which a disabled one would drop.
 * Only one that `repeats` takes a double click as two.
 */
export function button(className, { off, onclick, repeats, ...props }, ...children) {
  const state = { "aria-disabled": off ? true : null, onclick: off ? null : onclick };
  return h(
    `button.${className}`,
    { type: "button", "data-repeats": repeats, ...state, ...props },
    children,
  );
}

export function iconButton(name, label, props) {
  return button("round", { key: name, "aria-label": label, title: label, ...props }, glyph(name));
}

export const heading = (text) => h("h2", { tabindex: -1 }, text);

export function stepper(label, value, [least, most], set) {
  const oninput = ({ target }) => {
    const typed = Number(target.value);
    if (/^\d+$/.test(target.value.trim()) && typed >= least) set(Math.min(typed, most));
  };
  const onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    event.target.value = Math.max(least, Math.min(value + by, most));
    oninput(event);
  };
  // The arrow keys do what these do, so Tab need not stop at them.
  const step = (name, words, by, off) =>
    iconButton(name, words, { off, repeats: true, tabindex: -1, onclick: () => set(value + by) });
  const range = { "aria-valuemin": least, "aria-valuemax": most, "aria-valuenow": value };
  const field = { type: "text", role: "spinbutton", inputmode: "numeric", autocomplete: "off" };
  const events = { oninput, onkeydown, onblur: () => change(), onfocus: (e) => e.target.select() };
  return h(
    "span.stepper",
    null,
    step("minus", say("Fewer: {label}", { label }), -1, value <= least),
    h("input", { ...field, ...range, ...events, "aria-label": label, value }),
    step("plus", say("More: {label}", { label }), 1, value >= most),
  );
}

/** A drop-down list. A choice is `[value, words, disabled]`, or a `group` of `choices`. */
export function select(label, value, choices, set, props = {}) {
  const option = (choice) => {
    if (choice.group) {
      return h("optgroup", { key: choice.group, label: choice.group }, choice.choices.map(option));
    }
    const [id, words, disabled] = choice;
    return h("option", { key: id, value: id, selected: id === value, disabled }, words);
  };
  const onchange = ({ target }) => set(target.value);
  const all = { key: label, "aria-label": label, value, onchange, ...props };
  return h("select", all, choices.map(option));
}

export function textField(label, id, props, faults, tag = "input") {
  const marks = faults.length ? { "aria-invalid": true, "aria-describedby": `${id}-faults` } : {};
  const kind = tag === "input" ? { type: "text" } : { rows: 2 };
  return h(
    "div.entry.typed",
    { key: id },
    h("label", { for: id }, label),
    h(tag, { id, autocomplete: "off", ...kind, ...marks, ...props }),
    faultList(faults, { id: `${id}-faults` }),
  );
}

export function faultList(faults, props = {}) {
  const line = ({ text }) => h("p.fault", null, icon("warning"), h("span", null, text));
  return h("div.faults", { "aria-live": "polite", ...props }, faults.map(line));
}

export const message = (className, name, ...words) =>
  h(`p.message.${className}`, null, glyph(name), h("span", null, words));
