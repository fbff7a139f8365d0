// Gets the table's secret with no camera: sends the typed code, and waits for the table's answer.

import { change } from "./state.js";
import { phoneId } from "./stored.js";
import { say } from "./translation.js";

const POLL_MS = 500;

export async function pair(code) {
  change({ pairing: { waiting: true } });
  let progress = await post({ code });
  while (progress?.check && !progress.outcome) {
    change({ pairing: { waiting: true, check: progress.check } });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    progress = await post({});
  }
  if (progress?.secret) location.replace(`#${progress.secret}`);
  else change({ pairing: { fault: faultOf(progress) } });
}

function faultOf(progress) {
  if (!progress) return say("The table does not answer. Try again.");
  if (progress.reason) return progress.reason;
  return progress.outcome === "refused"
    ? say("The table said no. To try again, type its new code.")
    : say("Nobody agreed on the table. To try again, type its new code.");
}

async function post(fields) {
  try {
    const response = await fetch("/private/pair", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ phone: phoneId(), ...fields }),
    });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
