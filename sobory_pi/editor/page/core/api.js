// Requests to the table.

import { phoneId } from "/private/core/stored.js";
import { change, state } from "./state.js";
import { say } from "./translation.js";

const secret = location.hash.slice(1);

export const isPhone = Boolean(secret);

/** Calls an editor route, and resolves with its reply or `error`. With a body, it is a POST. */
export async function request(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  if (secret) headers.Authorization = `Bearer ${secret}`;
  if (secret) headers["Sobory-Phone"] = phoneId();
  try {
    const response = await fetch(`/editor/api/${route}?language=${state.language}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers,
      signal,
    });
    const answer = await response.json();
    const refused = response.status === 401;
    change({ connection: refused ? "refused" : "open" });
    return refused ? { error: scanAgainText() } : answer;
  } catch {
    if (!signal?.aborted) change({ connection: "lost" });
    return { error: say("The table does not answer. Is it switched on, and on the same Wi-Fi?") };
  }
}

export const scanAgainText = () =>
  say("On the table, open Menu, Settings and Phones, and scan the code.");
