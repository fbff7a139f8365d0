// Starts the table's page, and redraws it whenever its state changes.

import { patch } from "./core/dom.js";
import { buzz, listenToKeys } from "./core/electronics.js";
import { listenForFocus, updateFocus } from "./core/focus.js";
import { connect } from "./core/socket.js";
import { live, local, ownMenu, setRenderer } from "./core/state.js";
import { loadConstants, setLanguage } from "./core/translation.js";
import { closeTopmost } from "./views/dialogs.js";
import { page } from "./views/page.js";

let longList = "";

/** Takes a phone back to the top after a long list, as the result and what to do appear there. */
function scrollAfterList() {
  const list = [live.table?.screen, live.ask?.entered === "card", Boolean(ownMenu())].join();
  if (list !== longList && !live.me?.at_table) scrollTo(0, 0);
  longList = list;
}

function draw() {
  const focused = document.activeElement;
  setLanguage(live.table?.language ?? document.documentElement.lang);
  patch(document.getElementById("page"), [page()]);
  scrollAfterList();
  updateFocus(focused);
  buzz(local.connection === "open" ? live.electronics?.hertz : 0);
}

await loadConstants();
setRenderer(draw);
listenToKeys();
listenForFocus(closeTopmost);
document.addEventListener("visibilitychange", () => buzz(0));
connect();
draw();
