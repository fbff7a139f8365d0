// Takes the page back to its top when what a player must see next is up there.

import { live, local, ownMenu } from "./state.js";

let shownView = "";
let shownStep = null;

/** Call it after each redraw. */
export function updateScroll() {
  const { table, ask } = live;
  const dialog = Boolean(ownMenu() || local.dialog);
  const view = [table?.screen, table?.uid, ask?.entered === "card", dialog, !local.replay].join();
  // Upright, the answers lie below the board, and a player who has scrolled to them stays there.
  const newQuestion = table?.step !== shownStep && innerWidth > innerHeight;
  if (view !== shownView || newQuestion) {
    if (!isAtTheElectronics()) scrollTo(0, 0);
    document.querySelector(".right")?.scrollTo(0, 0);
  }
  [shownView, shownStep] = [view, table?.step];
}

/** Whether somebody is playing on the simulated buttons, which must stay under their finger. */
const isAtTheElectronics = () =>
  local.heldButtons.size > 0 || document.querySelector(".electronics:hover");
