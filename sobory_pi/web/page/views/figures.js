// The simulated figures where they really are, and the table's advice on where they should be.

import { h } from "../core/dom.js";
import { figureHandlers, put } from "../core/figures.js";
import { live, local } from "../core/state.js";
import { say } from "../core/translation.js";
import { figure, icon, paragraphs } from "./art.js";
import { placed } from "./geometry.js";

/** The props that place a figure. It stands aside wherever its cell shows something else. */
export function figureProps({ layout, game }, seat, cell) {
  const spot = layout.spots.get(cell);
  const bare = !game?.tokens[cell] && spot.place === "land";
  const classes = [seat === game?.on_turn && "on-turn", !bare && "visiting"];
  return { class: classes, "data-seat": seat, "data-cell": cell, ...placed(spot) };
}

/** The cell where a figure is drawn. A lifted one stays, as a drag must not lose its element. */
function whereIs(seat) {
  const cell = local.lifted?.seat === seat ? local.lifted.from : live.figures.standing[seat];
  return cell ?? null;
}

function buttonProps({ names, layout }, seat) {
  const cell = whereIs(seat);
  const place = layout.spots.get(cell)?.name ?? say("off the board");
  return {
    key: seat,
    type: "button",
    "data-figure": seat,
    "aria-label": say("{name}'s figure: {place}", { name: names[seat], place }),
    "aria-pressed": local.lifted?.seat === seat,
    ...figureHandlers(seat, layout),
  };
}

export function movableFigures(model) {
  const { layout, names, figures } = model;
  const real = Object.keys(names)
    .filter((seat) => layout.spots.has(whereIs(seat)))
    .map((seat) => {
      const props = { ...figureProps(model, seat, whereIs(seat)), ...buttonProps(model, seat) };
      return h("button.spot.figure.movable", props, figure(seat));
    });
  const strays = figures.strays
    .filter((cell) => layout.spots.has(cell))
    .map((cell) => h("div.spot.stray", { key: cell, ...placed(layout.spots.get(cell)) }));
  const choosingACell = local.lifted?.by === "click" || model.overlay?.picks_a_cell;
  const props = { "data-choices": true, class: choosingACell && "out-of-reach" };
  return h("div.standing-figures", props, strays, real);
}

/** The targets for a figure that was lifted by a click: every cell. */
export function dropTargets({ spots }) {
  if (local.lifted?.by !== "click") return null;
  const { seat, from } = local.lifted;
  const targets = [...spots.values()].map(({ cell, name }) => ({
    id: `drop ${cell}`,
    verb: "drop",
    cell,
    label: [name],
    on_board: true,
    onclick: () => put({ [seat]: cell }),
  }));
  return { cursor: `drop ${from ?? gameCells()[seat]}`, targets };
}

function gameCells() {
  const { game, table } = live;
  if (!(game && table.has_map))
    return Object.fromEntries(table.seats.map((seat) => [seat, `${seat}-arch`]));
  const playing = game.players.filter((player) => !player.left);
  return Object.fromEntries(playing.map(({ seat, cell }) => [seat, cell]));
}

export function sensorPane(model) {
  const { guidance = [] } = model.ask;
  if (!model.figures && !guidance.length) return null;
  return h(
    "section.sensors.pane",
    { "aria-label": say("Figures") },
    model.figures && offBoard(model),
    h("div.guidance", { role: "status" }, paragraphs(guidance)),
  );
}

function offBoard(model) {
  const cells = gameCells();
  const waiting = Object.keys(cells).filter((seat) => !whereIs(seat));
  const everybody = Object.keys(model.names).map((seat) => [seat, cells[seat] ?? null]);
  const button = (id, iconName, label, figures) =>
    h(
      "button.plain",
      { type: "button", "data-put": id, onclick: () => put(figures) },
      icon(iconName),
      label,
    );
  return h(
    "div.off-board",
    { "data-choices": true },
    h(
      "div.waiting-figures",
      null,
      waiting.map((seat) => h("button.movable", buttonProps(model, seat), figure(seat))),
    ),
    local.lifted?.by === "click"
      ? button("off", "close", say("Take it off the board"), { [local.lifted.seat]: null })
      : button("all", "tick", say("Put all in place"), Object.fromEntries(everybody)),
  );
}
