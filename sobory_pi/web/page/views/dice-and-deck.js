// Dice and deck only: a die to roll and a deck to draw from.

import { choose, shortcut } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/state.js";
import { say } from "../core/translation.js";
import { card, cardArt, paragraphs, sprite, text, thing } from "./art.js";
import { choice } from "./choice.js";
import { logPane } from "./turn.js";

export function diceAndDeck() {
  const { deck, me } = live;
  const last = deck.drawn[deck.drawn.length - 1];
  const chanceButton = (id, label, enabled, ...shown) =>
    h(
      "button.chance-button",
      {
        key: id,
        type: "button",
        disabled: !(me.may_answer && enabled),
        "data-choice": id,
        "data-cursor": id === "roll",
        onclick: () => choose(id),
      },
      shown,
      h("b", null, label),
    );
  const back = h("span.card.back", null, sprite("cards", "card-back"));
  const die = h("span.tumble", { key: deck.rolls }, thing(`die-${deck.face ?? 5}`));
  const face =
    last && card(last, last.story && h("p.story", null, last.story), paragraphs(last.effect));
  const left = say("Cards left: {n}", { n: deck.cards_left });
  return h(
    "section.dice-and-deck.pane",
    { "aria-labelledby": "dice-and-deck" },
    h("h2", { id: "dice-and-deck" }, say("Dice and deck only")),
    h(
      "div.last-draw",
      { "aria-live": "polite" },
      h("div.flip", { key: deck.drawn.length }, face ?? h("p.empty", null, say("No card yet"))),
      h(
        "div.result-text",
        null,
        deck.roll && [h("p.headline", null, text(deck.roll.label)), paragraphs(deck.roll.detail)],
        deck.steps.length > 0 &&
          h("ol.steps", { "aria-label": say("What to do") }, deck.steps.map(step)),
      ),
    ),
    h(
      "div.chance-buttons",
      { "data-choices": true },
      chanceButton("draw", say("Draw a card"), deck.cards_left, back),
      chanceButton("roll", say("Roll the die"), true, die),
    ),
    h("p.hint", null, deck.cards_left ? left : say("No cards are left. Count your points!")),
  );
}

function step({ picture, line }, at) {
  // The table's words for a roll name its own button, and this page has another.
  const words = picture === "dice" && live.me.may_answer ? say("Roll the die") : text(line);
  return h("li", null, h("span.numeral", null, at + 1), h("span", null, words));
}

export function tableOptions() {
  const buttons = live.table.shortcuts.map((option) => choice(option, () => shortcut(option.id)));
  return h("div.ask.pane", null, h("div.choices", { "data-choices": true }, buttons));
}

export function earlierCards() {
  const items = live.deck.drawn
    .slice(0, -1)
    .map(({ title, picture, effect }, at) =>
      h(
        "li.drawn",
        { key: at },
        h("span.turn", null, at + 1),
        cardArt(picture),
        h("span", null, h("b", null, title), paragraphs(effect, "small")),
      ),
    );
  return logPane(say("Earlier cards"), items.reverse(), say("There are none yet."));
}
