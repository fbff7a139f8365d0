// The WebSocket to the table. It reconnects by itself, and never resends an old request.

import { change, live } from "./state.js";

const REFUSED = 4401;
const PING_MS = 5000;
const LONGEST_PAUSE_MS = 3000;

const pendingReplies = new Map();
const phone = phoneId();
let socket = null;
let lastId = 0;
let failures = 0;
let silent = false;
let received = null;

export function connect() {
  open();
  setInterval(checkAlive, PING_MS);
  addEventListener("hashchange", () => location.reload());
}

/** Sends a request, and resolves with the reply. While disconnected, its status is 503. */
export function request(kind, fields = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ status: 503 });
  const id = ++lastId;
  socket.send(JSON.stringify({ id, do: kind, ...fields }));
  return new Promise((resolve) => pendingReplies.set(id, resolve));
}

function open() {
  silent = false;
  socket = new WebSocket(`ws://${location.host}/private/socket`);
  socket.onopen = () =>
    socket.send(JSON.stringify({ phone, secret: location.hash.slice(1) || null }));
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => disconnect(code === REFUSED);
}

function receive(message) {
  silent = false;
  failures = 0;
  if ("reply" in message) {
    pendingReplies.get(message.reply)?.(message);
    pendingReplies.delete(message.reply);
    return;
  }
  if (!received) requestAnimationFrame(applyReceived);
  received = { ...received, ...message };
}

/** Applies the received sections and draws them together, so a tap names the revision on show. */
function applyReceived() {
  if (!received) return;
  Object.assign(live, received);
  const changes = received.table ? { connection: "open" } : {};
  received = null;
  change(changes);
}

function disconnect(refused) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = received = null;
  for (const resolve of pendingReplies.values()) resolve({ status: 503 });
  pendingReplies.clear();
  if (refused) for (const section of Object.keys(live)) delete live[section];
  change({ connection: refused ? "refused" : "lost", heldButtons: new Set(), lifted: null });
  // Even a refused phone tries again: phones may only have been switched off for a while.
  setTimeout(open, refused ? LONGEST_PAUSE_MS : Math.min(200 * 2 ** failures++, LONGEST_PAUSE_MS));
}

/** Pings the table, and reconnects if it is silent. A dead socket can look open for minutes. */
function checkAlive() {
  if (!socket) return;
  if (silent) return disconnect(false);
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
