// Moves the simulated figures by drag or click, which opens and closes their switches.

import { send } from "./commands.js";
import { change, live, local } from "./state.js";

const SLOP_PX = 6;
let dragged = false;

/** Puts figures down. `figures` maps each seat to a cell, or to null for off the board. */
export async function put(figures) {
  const done = await send("put", { figures });
  // The table's own state comes a moment later, and the figure must not jump back meanwhile.
  if (done) Object.assign(live.figures.standing, figures);
  change({ lifted: null });
}

export function putBack() {
  put({ [local.lifted.seat]: local.lifted.from });
}

function lift(seat, by) {
  change({ lifted: { seat, by, from: live.figures.standing[seat] ?? null } });
  send("put", { figures: { [seat]: null } });
}

/** A figure's event handlers: drag it, or click to lift it and click a cell to put it down. */
export function figureHandlers(seat, layout) {
  return {
    onpointerdown: (event) => event.button === 0 && !local.lifted && drag(event, seat, layout),
    onclick: ({ detail }) => {
      if (dragged && detail > 0) return;
      if (local.lifted) putBack();
      else lift(seat, "click");
    },
  };
}

function drag({ currentTarget: figure, pointerId, pageX, pageY }, seat, layout) {
  dragged = false;
  figure.setPointerCapture(pointerId);
  figure.onpointermove = (event) => {
    const [east, south] = [event.pageX - pageX, event.pageY - pageY];
    if (!dragged && Math.hypot(east, south) < SLOP_PX) return;
    if (!dragged) lift(seat, "drag");
    dragged = true;
    figure.style.setProperty("--dragged", `${east}px, ${south}px`);
  };
  const end = (cellFor) => async (event) => {
    figure.onpointermove = figure.onpointerup = figure.onpointercancel = null;
    if (dragged && local.lifted) await put({ [seat]: cellFor(event) });
    figure.style.removeProperty("--dragged");
  };
  figure.onpointerup = end((event) => cellAt(layout, event));
  figure.onpointercancel = end(() => local.lifted.from);
}

function cellAt({ width, spots }, { clientX, clientY }) {
  const field = document.querySelector(".field").getBoundingClientRect();
  const side = field.width / width;
  const [x, y] = [clientX - field.x, clientY - field.y].map((px) => Math.floor(px / side));
  const covers = ({ squares }) => squares.some(([column, row]) => column === x && row === y);
  return [...spots.values()].find(covers)?.cell ?? null;
}
