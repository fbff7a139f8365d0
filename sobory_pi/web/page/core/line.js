// The WebSocket to the table. It comes back by itself, and never resends an old request.

import { change, live } from "./state.js";

const REFUSED = 4401;
const PING_MS = 5000;
const LONGEST_PAUSE_MS = 3000;

const waiting = new Map();
const phone = phoneId();
let socket = null;
let sent = 0;
let failures = 0;
let silent = false;
let arrived = null;

export function connect() {
  open();
  setInterval(checkPulse, PING_MS);
  addEventListener("hashchange", () => location.reload());
}

/** Resolves with the reply. While the line is down, its status is 503. */
export function request(kind, fields = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ status: 503 });
  const id = ++sent;
  socket.send(JSON.stringify({ id, do: kind, ...fields }));
  return new Promise((resolve) => waiting.set(id, resolve));
}

function open() {
  silent = false;
  socket = new WebSocket(`ws://${location.host}/private/socket`);
  socket.onopen = () =>
    socket.send(JSON.stringify({ phone, secret: location.hash.slice(1) || null }));
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => lose(code === REFUSED);
}

function hear(message) {
  silent = false;
  failures = 0;
  if ("reply" in message) {
    waiting.get(message.reply)?.(message);
    waiting.delete(message.reply);
    return;
  }
  if (!arrived) requestAnimationFrame(show);
  arrived = { ...arrived, ...message };
}

/** `live` changes only as it is drawn, so a tap always names the question that is on show. */
function show() {
  if (!arrived) return;
  Object.assign(live, arrived);
  const changes = arrived.table ? { line: "open" } : {};
  arrived = null;
  change(changes);
}

function lose(refused) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = arrived = null;
  for (const resolve of waiting.values()) resolve({ status: 503 });
  waiting.clear();
  if (refused) for (const section of Object.keys(live)) delete live[section];
  change({ line: refused ? "refused" : "lost", held: new Set(), lifted: null });
  // Even a refused phone tries again: phones may only have been switched off for a while.
  setTimeout(open, refused ? LONGEST_PAUSE_MS : Math.min(200 * 2 ** failures++, LONGEST_PAUSE_MS));
}

/** A line that died while the phone slept can look open for minutes. */
function checkPulse() {
  if (!socket) return;
  if (silent) return lose(false);
  silent = true;
  request("ping");
}

function phoneId() {
  const fresh = [...crypto.getRandomValues(new Uint32Array(4))]
    .map((part) => part.toString(16).padStart(8, "0"))
    .join("");
  try {
    localStorage.phone ??= fresh;
    return localStorage.phone;
  } catch {
    // With storage forbidden, a seat lasts until the page is reloaded.
    return fresh;
  }
}
