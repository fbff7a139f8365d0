// The board from above, in layers: cells, lights, tokens, figures, and what can be clicked.

import { choose } from "../core/commands.js";
import { h } from "../core/dom.js";
import { measureWidth } from "../core/measure.js";
import { say } from "../core/translation.js";
import { figure, icon, mark, sprite } from "./art.js";
import { figureProps, movableFigures } from "./figures.js";
import { bearing, placed } from "./geometry.js";
import { picksACard } from "./pickers.js";

export function board(model) {
  const { layout, game, board: map, seat } = model;
  const size = { "--width": layout.width, "--height": layout.height };
  const layers = [
    h("div.cells", { given: [map, seat, game] }, () => cells(model)),
    h("div.lights", null, lights(model), edgeLights(model)),
    h("div.pieces", { given: [map, seat, game] }, () => pieces(model)),
    h("div.figures", { class: model.figures && "faint" }, figures(model)),
    h("div.markers", null, highlights(model), markers(model)),
  ];
  const classes = [model.edges?.length > 0 && "edged", picksACard(model) && "under-cards"];
  return h(
    "section.board",
    { "aria-label": say("The board"), class: classes, ...size },
    h(
      "div.field",
      { paint: measureWidth },
      h("div", { role: "img", "aria-label": description(model) }, layers),
      h("div.targets", { "data-choices": true, class: `seat-${game?.on_turn}` }, targets(model)),
      model.figures && movableFigures(model),
    ),
  );
}

/** A small picture of the board as it is printed, to compare with one's own. */
export function miniature({ board: map, layout }) {
  const size = { "--width": layout.width, "--height": layout.height };
  const printed = { board: map, layout };
  return h(
    "div.miniature",
    { role: "img", "aria-label": say("Our map"), ...size },
    h("div.field", { given: [map, layout.turns], paint: measureWidth }, () => [
      cells(printed),
      pieces(printed),
    ]),
  );
}

function description({ game, board, layout, names }) {
  if (!game) return say("The board");
  const nameOf = (cell) => layout.spots.get(cell).name;
  const stand = playing(game).map(({ seat, cell }) => `${names[seat]}: ${nameOf(cell)}`);
  const lying = Object.entries(game.tokens).map(([cell, { place, owner }]) =>
    [board.places[place], owner && `(${names[owner]})`, cell].filter(Boolean).join(" "),
  );
  return [...stand, ...lying].join(", ");
}

const playing = (game) => game.players.filter((player) => !player.left);

function cells({ board, layout, game }) {
  return board.cells.map(({ cell, place }) => {
    const spot = layout.spots.get(cell);
    const kind = { land: "land", arch: "arch" }[place] ?? "city";
    const classes = [
      kind,
      (spot.x + spot.y) % 2 && "odd",
      kind === "arch" && `seat-${seatOf(cell)}`,
    ];
    const scenery = `land-${((spot.x * 7 + spot.y * 5 + spot.x * spot.y) % 4) + 1}`;
    const bare = kind === "land" && !game?.tokens[cell];
    return spot.parts.map((part, at) =>
      h(
        "div.spot.cell",
        { key: `${cell} ${at}`, class: classes, ...placed(part) },
        bare && [sprite("places", scenery), h("span.coordinate", null, cell)],
      ),
    );
  });
}

const seatOf = (arch) => arch.split("-")[0];

/** An LED's colour at full strength, and its strength as the eye sees it. */
export function ledStyle(rgb) {
  const most = Math.max(...rgb);
  const hue = rgb.map((level) => Math.round((level * 255) / most));
  return { "--hue": hue.join(" "), "--strength": Math.sqrt(most / 255).toFixed(2) };
}

function lights({ layout, lights }) {
  return Object.entries(lights ?? {})
    .filter(([cell]) => layout.spots.has(cell))
    .map(([cell, rgb]) => {
      const look = { ...ledStyle(rgb), ...placed(layout.spots.get(cell)) };
      return h("div.spot.light", { key: cell, "data-cell": cell, ...look });
    });
}

function edgeLights({ edges, lights }) {
  return edges?.map(({ name, marks, at }) => {
    const rgb = lights[name];
    const props = { key: name, class: [marks, rgb && "lit"], "data-led": name, "--at": at };
    return h("div.edge-led", { ...props, ...(rgb && ledStyle(rgb)) });
  });
}

/** Markers for what the sensors read, where a bot is about to go, and a hint's goal. */
function markers({ layout, ask }) {
  if (!ask?.reading) return null;
  const { pending, astray, wrong, faulty } = ask.reading;
  const marker = (kind, cell, content, seat) =>
    layout.spots.has(cell) &&
    h(
      `div.spot.${kind}`,
      {
        key: `${kind} ${cell}`,
        class: seat && `seat-${seat}`,
        "data-cell": cell,
        ...placed(layout.spots.get(cell)),
      },
      content,
    );
  return [
    marker("pending", pending ?? ask.options.find(({ id }) => id === ask.bot?.choice)?.cell),
    marker("goal", ask.hint?.goal, icon("bulb")),
    Object.entries(astray).map(([seat, cell]) => marker("home", cell, null, seat)),
    wrong.map((cell) => marker("wrong", cell, icon("close"))),
    faulty.map((cell) => marker("wrong", cell, icon("warning"))),
  ];
}

/** Marks the cells where something is to be put or lifted, with the instructions' numbers. */
function highlights({ layout, instructions }) {
  const cells = new Set(instructions.flatMap((each) => each.cells));
  return [...cells].map((cell) =>
    h(
      "div.spot.highlight",
      { key: cell, "data-cell": cell, ...placed(layout.spots.get(cell)) },
      instructions.map((each, at) => each.cells.includes(cell) && h("span.numeral", null, at + 1)),
    ),
  );
}

function pieces({ board, layout, game }) {
  return board.cells.map(({ cell, place: printed }) => {
    const token = game?.tokens[cell];
    const place = token?.place ?? printed;
    const owner = place === "arch" ? seatOf(cell) : token?.owner;
    if (place === "land") return null;
    const props = { key: `${cell} ${place}`, class: [token && "token", owner && `seat-${owner}`] };
    return h(
      "div.spot.piece",
      { ...props, "data-place": place, ...placed(layout.spots.get(cell)) },
      sprite("places", place),
      owner && mark(owner),
    );
  });
}

/** The figures where the game has them. With sensors, only those that stand elsewhere. */
function figures(model) {
  const { game, figures: real } = model;
  return (game ? playing(game) : [])
    .filter(({ seat, cell }) => real?.standing[seat] !== cell)
    .map(({ seat, cell }) =>
      h("div.spot.figure", { key: seat, ...figureProps(model, seat, cell) }, figure(seat)),
    );
}

/** The clickable cells. A move is in the list of choices too, so only `on_board` takes focus. */
function targets({ layout, targets: options, mover, cursor, ask }) {
  const first = options.find((option) => option.id === cursor) ?? options[0];
  return options.map((option) => {
    const spot = layout.spots.get(option.cell);
    const label = option.label.join("");
    const turn = option.verb === "move" && `${bearing(layout, mover.cell, option.cell)}deg`;
    return h(
      "button.spot.target",
      {
        key: option.id,
        type: "button",
        class: [option.verb, option.id === ask.hint?.choice && "hinted"],
        "aria-label": option.on_board ? label : `${label}, ${spot.name}`,
        "data-choice": option.id,
        "data-cursor": option.on_board && option === first,
        tabindex: option.on_board && option === first ? 0 : -1,
        onclick: option.onclick ?? (() => choose(option.id)),
        ...placed(spot),
      },
      turn && h("span.arrow", { "--turn": turn }, sprite("things", "arrow")),
    );
  });
}
