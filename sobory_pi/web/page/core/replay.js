// Steps through a finished game. It changes nothing on the table.

import { send } from "./commands.js";
import { turnsOf } from "./parts.js";
import { change, local } from "./state.js";

const STEP_MS = 1100;
let timer = 0;
let fetching = false;

export async function listGames() {
  change({ dialog: "games", games: null });
  change({ games: (await send("games"))?.answer ?? null });
}

export function startReplay(uid) {
  change({ dialog: null, replay: { uid, wanted: 0, position: null, log: [], playing: false } });
  fetchStep();
}

export function stopReplay() {
  clearTimeout(timer);
  change({ replay: null });
}

export function goTo(step, playing = false) {
  const { replay } = local;
  clearTimeout(timer);
  replay.wanted = Math.max(0, Math.min(step, replay.position.steps));
  replay.playing = playing && replay.wanted < replay.position.steps;
  change();
  fetchStep();
}

/** Plays or pauses. At the end, it starts again. */
export function togglePlaying() {
  const { position, wanted, playing } = local.replay;
  if (playing) goTo(wanted);
  else goTo(wanted < position.steps ? wanted + 1 : 0, true);
}

/** Has a key of the table's work the replay, as the game on the table is out of sight. */
export function pressInReplay(button) {
  const { position, wanted } = local.replay;
  if (button === "menu") stopReplay();
  else if (!position) return;
  else if (button.endsWith(".ok")) togglePlaying();
  else goTo(wanted + (button.endsWith(".prev") ? -1 : 1));
}

/** Fetches the wanted step, one request at a time however fast the slider is dragged. */
async function fetchStep() {
  const { replay } = local;
  if (fetching || !replay) return;
  fetching = true;
  const reply = await send("replay", { uid: replay.uid, step: replay.wanted });
  fetching = false;
  if (local.replay !== replay) return fetchStep();
  if (!reply) return stopReplay();
  // Only the first step brings the log, and it brings all of it.
  replay.log = reply.answer.log ?? replay.log;
  replay.position = { ...reply.answer, log: turnsOf(replay.log.slice(0, reply.answer.step)) };
  change();
  if (replay.position.step !== replay.wanted) setTimeout(fetchStep, 30);
  else if (replay.playing) timer = setTimeout(() => goTo(replay.wanted + 1, true), STEP_MS);
}
