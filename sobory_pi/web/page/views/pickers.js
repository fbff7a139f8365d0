// The choices for entering a roll or a card, when the players use their own die or cards.

import { choose } from "../core/commands.js";
import { h } from "../core/dom.js";
import { say } from "../core/translation.js";
import { card, paragraphs, text, thing } from "./art.js";
import { choice } from "./choice.js";

export function diePicker(model) {
  const { options, shared_detail: stakes } = model.ask;
  const face = (option) =>
    h("button.choice", choiceProps(model, option), thing(option.picture, option.label.join("")));
  return [
    h(
      "div.hint",
      null,
      paragraphs(stakes),
      h("p", null, say("Throw your die. What does it show?")),
    ),
    h("div.faces", { "data-choices": true }, options.map(face)),
  ];
}

export const picksACard = ({ mayAnswer, ask }) => mayAnswer && ask.entered === "card";

/** A picker with every card that is still in the deck, face up, and the way to any other. */
export function cardPicker(model) {
  if (!picksACard(model)) return null;
  const other = model.ask.options.find(({ id }) => id === "other card");
  const listed = model.ask.options.filter((option) => option !== other);
  const cards = listed.map((option) => {
    const face = { picture: option.picture, title: text(option.label) };
    return h("button", choiceProps(model, option), card(face, paragraphs(option.detail, "small")));
  });
  return h(
    "section.centre-pane.card-picker.pane",
    { "aria-labelledby": "card-picker", "data-choices": true, class: `seat-${model.game.on_turn}` },
    h("h2", { id: "card-picker" }, say("Which card is it?")),
    h("div.card-grid", null, cards),
    choice(other, () => choose(other.id), { isCursor: other.id === model.cursor }),
  );
}

export function choiceProps({ cursor }, { id }) {
  const onclick = () => choose(id);
  return { key: id, type: "button", "data-choice": id, "data-cursor": id === cursor, onclick };
}
