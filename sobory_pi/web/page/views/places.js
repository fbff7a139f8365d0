// The pictures of the places, which stand in for the board in a game with no map.

import { h } from "../core/dom.js";
import { say } from "../core/translation.js";
import { mark, paragraphs, sprite, thing } from "./art.js";
import { choiceProps } from "./pickers.js";

export function places(model) {
  const { ask, game, mayAnswer } = model;
  const asking = mayAnswer && ask.options.some(({ verb }) => verb === "land");
  const rows = model.places.rows.map((row) =>
    h(
      "div.place-row",
      null,
      row.map((place) => (asking ? landingButton : placeTile)(model, place)),
    ),
  );
  return h(
    "section.place-picker.pane",
    { "aria-label": say("Places"), class: asking && `asking seat-${game.on_turn}` },
    h("h2", null, asking ? [mark(game.on_turn), " ", ask.heading] : say("Places")),
    // A new key for each question sends the focus back from the last player's place.
    h("div.place-rows", { key: model.step, "data-choices": true }, rows),
  );
}

function landingButton(model, place) {
  const offered = model.ask.options.find(({ id }) => id === place.id);
  return h(
    "button.place",
    { ...choiceProps(model, place), class: !offered && "left-out" },
    face(place),
    h("span.about", null, paragraphs(offered?.detail ?? [[say("No token yet")]], "small")),
  );
}

function placeTile({ places: { latest }, names }, place) {
  const seat = latest?.id === place.id && latest.seat;
  return h(
    "div.place",
    { key: place.id, "data-place": place.id, class: seat && `latest seat-${seat}` },
    face(place),
    h("span.about", null, seat && [mark(seat), " ", names[seat]]),
  );
}

function face({ name, picture }) {
  const art =
    picture === "land" ? [sprite("places", "land-1"), thing("card")] : sprite("places", picture);
  return [h("span.scene", { "data-scene": picture }, art), h("b", null, name)];
}
