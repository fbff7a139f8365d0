// A button for one option: its picture, its label and its detail.

import { h } from "../core/dom.js";
import { paragraphs, picture, text } from "./art.js";

export function choice(
  option,
  onclick,
  { thumbnail = picture(option.picture), isCursor, note } = {},
) {
  return h(
    "button.choice",
    { key: option.id, type: "button", "data-choice": option.id, "data-cursor": isCursor, onclick },
    thumbnail && h("span.thumbnail", null, thumbnail),
    choiceText(option, note),
  );
}

export function choiceText({ label, detail }, note) {
  return h(
    "span.choice-text",
    null,
    h("b", null, text(label), note && [" ", h("span.note", null, note)]),
    paragraphs(detail, "small"),
  );
}
