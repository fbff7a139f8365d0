// Edits the draft, with undo and redo. Every change to it goes through here.

import { change, state } from "./state.js";

const MOST_STEPS = 200;
const past = [];
const future = [];
let lastGesture = null;

/** Changes the draft. Edits in a row with one `gesture`, such as a stroke, are undone together. */
export function edit(changes, gesture = null) {
  if (state.draft && (gesture === null || gesture !== lastGesture)) past.push(historyEntry());
  if (past.length > MOST_STEPS) past.shift();
  future.length = 0;
  lastGesture = gesture;
  change({ draft: { ...state.draft, ...changes }, toast: null });
}

export function editCard(at, changes, gesture = null) {
  const cards = state.draft.cards.map((card, n) => (n === at ? { ...card, ...changes } : card));
  edit({ cards }, gesture && `${at} ${gesture}`);
}

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => restore(past, future);
export const redo = () => restore(future, past);

/** Undoes a gesture that turned out to mean something else, leaving nothing to redo. */
export function discardGesture(gesture) {
  if (gesture !== lastGesture) return;
  undo();
  future.length = 0;
}

export function clearHistory() {
  past.length = 0;
  future.length = 0;
  lastGesture = null;
}

/** Changes the state and every entry of the history alike, for what an undo can't take back. */
export function changeThroughout(changesOf) {
  for (const entry of [...past, ...future]) Object.assign(entry, changesOf(entry));
  change(changesOf(state));
}

function historyEntry() {
  const { draft, base, step, card } = state;
  return { draft, base, step, card };
}

/** Moves one entry through the history, and shows its step so that the change is in sight. */
function restore(from, to) {
  if (!from.length) return;
  const then = from.pop();
  to.push({ ...historyEntry(), step: then.step });
  lastGesture = null;
  change({ ...then, toast: null });
}
