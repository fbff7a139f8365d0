// This phone's seat and request: taking and leaving a seat, and noticing what became of both.

import { requestChange, send, sendCommand, toast } from "./commands.js";
import { change, live } from "./state.js";
import { recall, remember } from "./stored.js";
import { say } from "./translation.js";

/** Whether the player has asked to leave the seat, so that its loss is no news. */
let leaving = false;
let before = {};

/** Takes a seat. If somebody else has it, a phone's claim becomes a request to the table. */
export function takeSeat(seat) {
  return live.me.at_table ? sendCommand("sit", { seat }) : requestChange({ do: "claim", seat });
}

/** Empties a seat of the lobby. */
export async function standUp(seat) {
  leaving = true;
  if (!(await sendCommand("stand", { seat }))) leaving = false;
}

/** Makes this phone a watcher. The seat's player goes on with the buttons. */
export async function releaseSeat() {
  leaving = true;
  if (!(await requestChange({ do: "release" }))) leaving = false;
}

/** The seat that this phone had, and did not give up. */
export const lostSeat = () => (live.me.at_table || live.me.seat ? "" : recall("seat"));

export function forgetSeat() {
  remember("seat", "");
  change();
}

/** Takes back a request that waits, or puts its outcome away. */
export function withdraw({ number }) {
  leaving = false;
  return send("withdraw", { number });
}

/** Reacts to news from the table. `isBack` says that it is the first since a lost connection. */
export function followOwnSeat(isBack) {
  const { me, table } = live;
  if (me.at_table) return;
  const now = { seat: me.seat, joined: table.taken.includes(me.seat), request: me.request };
  if (now.seat !== before.seat && (now.seat || leaving)) {
    remember("seat", now.seat ?? "");
    leaving = false;
  }
  if (now.request?.outcome === "granted" && now.request !== before.request) {
    toast(say("The table agreed."));
    withdraw(now.request);
  }
  if (isBack) makeUpForRestart(now);
  before = now;
}

/** A restart keeps the seats of phones, but not who had joined in the lobby, nor any request. */
function makeUpForRestart(now) {
  const wasLeftOut = before.joined && !now.joined && live.table.screen === "lobby";
  if (wasLeftOut && now.seat === before.seat) takeSeat(now.seat);
  if (before.request && !before.request.outcome && !now.request) {
    toast(say("Your request is no longer waiting. Ask again if you need to."));
  }
}
