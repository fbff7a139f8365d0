// Sends the commands that clicks stand for, and shows a toast when one is refused.

import { request } from "./socket.js";
import { change, live } from "./state.js";
import { say } from "./translation.js";

const TOAST_MS = 4000;
let toastTimer = 0;

export function toast(text) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => change({ toast: "" }), TOAST_MS);
  change({ toast: text });
}

/** Sends a message. Resolves with the reply, or with null once a toast has explained a refusal. */
export async function send(kind, fields, refusal = say("That can't be done just now.")) {
  const reply = await request(kind, fields);
  if (!reply.status) return reply;
  if (reply.status === 409) toast(say("The table has moved on. Choose again."));
  else if (reply.status !== 503) toast(refusal);
  return null;
}

let pendingCommand = null;

/** Sends a command with the revision on show, so that it can't land on a later question. */
export async function sendCommand(kind, fields) {
  const { revision, locked } = live.table;
  const command = JSON.stringify([revision, kind, fields]);
  if (locked || pendingCommand === command) return null;
  pendingCommand = command;
  const reply = await send(kind, { revision, ...fields });
  pendingCommand = null;
  return reply;
}

/** Takes one of the open screen's options, which cuts short any slides on the display. */
export function choose(option) {
  return sendCommand("choose", { option });
}

/** Sends a command that concerns the whole table. From a phone, it then waits for approval. */
export async function requestChange({ do: kind, ...fields }) {
  if ((await sendCommand(kind, fields)) && !live.me.at_table) change({ dialog: null });
}

/** Takes an item of the table's menu or lobby directly. */
export function shortcut(option) {
  return requestChange({ do: "shortcut", option });
}

/** A name for a command, to tell its control from others. */
export const commandId = (command) => Object.values(command).join(" ");

export function rename(seat, name) {
  return send("rename", { seat, name }, say("That name won't do. Try a simpler one."));
}

/** Takes a seat. If a bot has it, a phone first asks the table to remove the bot. */
export async function takeSeat(seat) {
  if (live.bots[seat] && !live.me.at_table)
    return requestChange({ do: "seat_bot", seat, level: null });
  const mine = live.me.at_table || live.me.seat === seat;
  if (!mine && !(await send("claim", { seat }, say("Another phone has that seat.")))) return;
  if (live.table.screen === "lobby") await sendCommand("sit", { seat });
}

export async function leaveSeat(seat) {
  if (live.table.screen === "lobby" && !live.bots[seat]) await sendCommand("stand", { seat });
  if (!live.me.at_table) await send("release");
}
