// Step 1: the table's editions, and a file to start from.

import { h } from "/private/core/dom.js";
import { deleteEdition, importFile, openEdition, pickEdition } from "../core/editions.js";
import { state } from "../core/state.js";
import { editionName, say } from "../core/translation.js";
import { button, glyph, heading, iconButton } from "./controls.js";

export function start() {
  const about = say(
    "An edition is a board and a deck. Our standard one is a reconstruction, so your box will probably differ. Open an edition, make it match, and save it under your own name.",
  );
  return [
    h(
      "section.pane.narrow",
      { key: "editions" },
      heading(say("Make the table match your box")),
      h("p", null, about),
      h("ul.editions", null, state.listing.editions.map(edition)),
    ),
    fromFile(),
  ];
}

function edition({ name, cards, incompatible }) {
  const shown = editionName(name);
  const picked = name === state.listing.picked;
  const about = (action, onclick) => ({
    key: action,
    "aria-label": `${action}: ${shown}`,
    onclick,
  });
  const [open, play] = [say("Open"), say("Play it")];
  return h(
    "li",
    { key: name, class: picked && "picked" },
    h(
      "div.about",
      null,
      h("b", null, shown),
      h("small", null, say("Cards: {n}", { n: cards })),
      picked && h("small.next", null, glyph("tick"), " ", say("For the next game")),
      incompatible && h("small", null, glyph("warning"), " ", say("Too big for the lights")),
    ),
    h(
      "div.actions",
      null,
      button(
        "plain",
        about(open, () => openEdition(name)),
        open,
      ),
      !picked &&
        !incompatible &&
        button(
          "plain",
          about(play, () => pickEdition(name)),
          play,
        ),
      name &&
        iconButton("bin", say("Delete “{name}”", { name }), { onclick: () => deleteEdition(name) }),
    ),
  );
}

function fromFile() {
  const onchange = async ({ target }) => {
    if (target.files[0]) await importFile(target.files[0]);
    target.value = ""; // So that the same file can be chosen again once it is mended.
  };
  const about = say("Cards in .xlsx or CSV, a board in .toml, or a whole edition in .json.");
  return h(
    "section.pane.narrow",
    { key: "file" },
    h("h2", null, say("Or start from a file")),
    h("p.hint", null, about),
    h(
      "label.plain.upload",
      null,
      glyph("upload"),
      say("Choose a file"),
      h("input.visually-hidden", { type: "file", onchange }),
    ),
  );
}
