// Has the browser's Back close the dialog or the open card, before it leaves the editor.

import { change, state } from "./state.js";

/** Whether this page has asked to go back, which takes a moment. */
let goingBack = false;

export const closeCard = () => change({ card: null, focus: `[data-card="${state.card}"]` });

/** Keeps one extra entry in the browser's history for as long as there is something to close. */
export function updateBackEntry() {
  const wanted = Boolean(state.dialog) || state.card !== null;
  if (goingBack || wanted === (history.state === "open")) return;
  goingBack = !wanted;
  if (wanted) history.pushState("open", "");
  else history.back();
}

export function handleBack() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    if (!goingBack) {
      if (state.dialog) state.dialog.close(null);
      else if (state.card !== null) closeCard();
    }
    goingBack = false;
    change();
  });
}
