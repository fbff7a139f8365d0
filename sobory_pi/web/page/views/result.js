// What has just happened, what it asks of the board, and the rules that it brought up.

import { h } from "../core/dom.js";
import { say } from "../core/translation.js";
import { card, icon, mark, paragraphs, picture, sprite, text } from "./art.js";

export function lastResult({ result, names, game, step }) {
  return h(
    "section.last-result.pane",
    { "aria-label": say("What has just happened"), "aria-live": "polite" },
    result ? resultView(result, names, step) : idleView(game, names),
  );
}

function resultView(result, names, step) {
  const { seat, animation } = result;
  const isCard = animation === "flip";
  const shown = isCard
    ? card({ picture: result.picture })
    : h("div.shown", { class: animation }, picture(result.picture));
  return [
    seat && h("h2.whose", { class: `seat-${seat}` }, mark(seat), " ", names[seat]),
    h(
      "div.result-body",
      { key: step, class: seat && `seat-${seat}` },
      h(
        "div.result-pictures",
        { class: [isCard && "flip", result.card && "titled"] },
        result.card && card(result.card),
        shown,
      ),
      h(
        "div.result-text",
        null,
        h("p.headline", null, text(result.headline)),
        result.story && h("p.story", null, result.story),
        paragraphs(result.lines),
      ),
    ),
  ];
}

function idleView(game, names) {
  if (game.ask === "visit") {
    const { on_turn: seat, place } = game;
    const visit = { seat, picture: place.picture, headline: [place.name], lines: [] };
    return resultView(visit, names, "visit");
  }
  return h(
    "div.result-body",
    null,
    h("div.result-pictures", null, h("div.card.back", null, sprite("cards", "card-back"))),
    h(
      "div.result-text",
      null,
      h("p.headline", null, say("Cards left: {n}", { n: game.cards_left })),
      game.ask === "move" && h("p", null, say("Step onto unexplored land to draw one.")),
    ),
  );
}

/** What is still to do on the board. Each number stands on its cells too. */
export function instructions({ instructions: all }) {
  const items = all.map(({ line }, at) =>
    h("li", null, h("span.numeral", null, at + 1), h("span", null, text(line))),
  );
  return h(
    "div.instructions",
    { role: "status", class: all.length > 0 && "pane" },
    all.length > 0 && [h("h2", null, say("On the board")), h("ol", null, items)],
  );
}

export function lessons({ lessons: all }) {
  const tips = all.map(({ label, detail }) =>
    h(
      "div.lesson",
      { key: label.join("") },
      icon("bulb"),
      h("p", null, h("b", null, text(label), ". "), detail.map(text)),
    ),
  );
  return h("div.lessons", { role: "status", class: all.length > 0 && "pane" }, tips);
}
