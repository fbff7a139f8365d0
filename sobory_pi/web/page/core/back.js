// Has the browser's Back close a dialog or a replay, before it leaves the page.

import { change, local, ownMenu } from "./state.js";

/** Whether this page has asked to go back, which takes a moment. */
let goingBack = false;

const openLayers = () => [ownMenu(), local.dialog, local.replay].filter(Boolean).length;
const entries = () => history.state?.layers ?? 0;

/** Keeps one entry in the browser's history for each thing that there is to close. */
export function updateBackEntries() {
  const wanted = openLayers();
  if (goingBack) return;
  while (entries() < wanted) history.pushState({ layers: entries() + 1 }, "");
  goingBack = entries() > wanted;
  if (goingBack) history.go(wanted - entries());
}

export function listenForBack(closeTopmost) {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    const byPlayer = !goingBack;
    goingBack = false;
    if (byPlayer && entries() < openLayers()) closeTopmost();
    else change();
  });
}
