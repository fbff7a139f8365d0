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
  if (reply.status === 503) toast(say("The table did not answer that. Try again once it is back."));
  else toast(reply.reason ?? refusal);
  return null;
}

let pendingCommand = null;

/** Sends a command with the revision on show, so that it can't land on a later question. */
export async function sendCommand(kind, fields) {
  const { revision } = live.table;
  const command = JSON.stringify([revision, kind, fields]);
  if (pendingCommand === command) return null;
  pendingCommand = command;
  const reply = await send(kind, { revision, ...fields });
  pendingCommand = null;
  return reply;
}

/** Takes one of the open screen's options, which cuts short any slides on the display. */
export function choose(option) {
  // The choices are shown as inactive meanwhile, and this is most often a second tap.
  return live.table.locked ? null : sendCommand("choose", { option });
}

/** Sends a command that concerns the whole table. From a phone, it may become a request. */
export async function requestChange({ do: kind, ...fields }) {
  const reply = await sendCommand(kind, fields);
  if (reply && !live.me?.at_table) change({ dialog: null });
  return reply;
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
