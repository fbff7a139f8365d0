// A finished game's story, and each player's rolls beside what a fair die gives.

import { h } from "../core/dom.js";
import { say } from "../core/translation.js";
import { mark, paragraphs, picture, text, thing } from "./art.js";

export function story({ story: pages }) {
  const items = pages.map(({ label, picture: shown, detail }) =>
    h(
      "li.explanation",
      null,
      h("span.thumbnail", null, picture(shown)),
      h(
        "div",
        null,
        h("b", null, text(label)),
        h(
          "p",
          null,
          detail.map((line, at) => [
            h("span.phrase", null, text(line), at < detail.length - 1 && ","),
            " ",
          ]),
        ),
      ),
    ),
  );
  return h("div.game-story", null, h("h3", null, say("How it went")), h("ol", null, items));
}

export function rolls({ recap, names }) {
  const tallest = Math.max(1, ...recap.rolls.flatMap(({ faces }) => faces));
  return h(
    "section.rolls.pane",
    { "aria-labelledby": "rolls", "--tallest": tallest },
    h("h2", { id: "rolls" }, say("Was the die fair?")),
    h("p.hint", null, say("The dashed line is what a fair die gives on average.")),
    recap.rolls.map(({ seat, faces, lines }) =>
      h(
        "div.player-rolls",
        { key: seat, class: `seat-${seat}` },
        h("h3", { id: `rolls-${seat}` }, mark(seat), " ", names[seat]),
        faces.some(Boolean) && chart(seat, faces),
        h("div", null, paragraphs(lines)),
      ),
    ),
  );
}

/** A bar chart that is a table underneath, so that a screen reader can walk through it. */
function chart(seat, faces) {
  const average = faces.reduce((sum, count) => sum + count) / faces.length;
  const rounded = average.toLocaleString(document.documentElement.lang, {
    maximumFractionDigits: 1,
  });
  const bars = faces.map((count) => h("td", { "--count": count }, h("span.bar", null, count)));
  const dice = faces.map((_, at) => h("th", { scope: "col" }, thing(`die-${at + 1}`, `${at + 1}`)));
  return h(
    "table",
    { "aria-labelledby": `rolls-${seat}`, "--average": average },
    h("caption", null, say("On average, {n} of each", { n: rounded })),
    h("thead", null, h("tr", null, dice)),
    h("tbody", null, h("tr", null, bars)),
  );
}
