// Starts, polls and cancels a balance trial, in which the table's bots play the draft.

import { request } from "./api.js";
import { showError } from "./dialogs.js";
import { ARCHES } from "./grid.js";
import { change, fingerprint, state } from "./state.js";
import { say } from "./translation.js";

const POLL_MS = 500;
let polling = null;

export const seats = () =>
  Object.keys(ARCHES).filter((arch) => state.draft.board.some((row) => row.includes(arch))).length;

export const players = () => Math.max(2, Math.min(state.players, seats()));

/** A fingerprint of what a trial depends on, which leaves out names and titles. */
export const trialFingerprint = () =>
  fingerprint([state.draft.board, state.draft.cards.map((card) => [card.count, card.effect])]);

export async function startTrial() {
  const of = trialFingerprint();
  const trial = await request("try", { draft: state.draft, players: players() });
  if (trial.error) showError(say("It can't be tried"), trial.error);
  else change({ trial, tried: { id: trial.id, of } });
  pollTrial();
}

export async function cancelTrial() {
  await request("cancel", {});
  pollTrial();
}

export async function pollTrial() {
  const trial = await request("trial");
  if (!trial.error) change({ trial });
  clearTimeout(polling);
  if (state.trial?.state === "running") polling = setTimeout(pollTrial, POLL_MS);
}
