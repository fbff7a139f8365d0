// Steps through a finished game. It changes nothing on the table.

import { send } from "./commands.js";
import { change, local } from "./state.js";

const STEP_MS = 1100;
let timer = 0;
let fetching = false;

export async function listGames() {
  change({ dialog: "games", games: null });
  change({ games: (await send("games"))?.answer ?? [] });
}

export function startReplay(uid) {
  change({ dialog: null, replay: { uid, wanted: 0, position: null, playing: false } });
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

/** Fetches the wanted step, one request at a time however fast the slider is dragged. */
async function fetchStep() {
  const { replay } = local;
  if (fetching || !replay) return;
  fetching = true;
  const reply = await send("replay", { uid: replay.uid, step: replay.wanted });
  fetching = false;
  if (local.replay !== replay) return fetchStep();
  if (!reply) return stopReplay();
  replay.position = reply.answer;
  change();
  if (replay.position.step !== replay.wanted) setTimeout(fetchStep, 30);
  else if (replay.playing) timer = setTimeout(() => goTo(replay.wanted + 1, true), STEP_MS);
}
