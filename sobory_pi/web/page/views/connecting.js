// The page while it has no table: why not, and the way in.

import { h } from "../core/dom.js";
import { pair } from "../core/pairing.js";
import { local } from "../core/state.js";
import { say } from "../core/translation.js";
import { monastery } from "./art.js";

export function connecting() {
  const [title, ...advice] = (STATES[local.connection] ?? searching)();
  return h(
    "section.centre-pane.pane.way-in",
    { "aria-labelledby": "connecting", "data-connecting": local.connection },
    h("div.illustration", null, monastery(5)),
    h("h2", { id: "connecting" }, title),
    advice,
  );
}

/** Why a page that still shows the game gets no more of it. */
export function lostLink() {
  if (local.connection !== "blocked") return say("No link to the table. Trying again…");
  return h("div", null, h("b.line", null, blockedText()), otherAddress());
}

const STATES = { opening: () => [say("Looking for the table…")], refused, off, blocked };
const paragraph = (words) => h("p", null, words);
const blockedText = () => say("The table answers, but this browser can't stay connected to it");

function searching() {
  const advice = say("Is it switched on, and on the same Wi-Fi?");
  return [say("Looking for the table…"), paragraph(advice)];
}

function off() {
  const advice = say("Switch them on in the table's Menu, Settings and Phones. Seats are kept.");
  return [say("Phones are switched off"), paragraph(advice)];
}

function blocked() {
  const advice = say("If that fails too, switch off any VPN, or try another browser.");
  return [blockedText(), otherAddress(), paragraph(advice)];
}

function otherAddress() {
  const name = local.tableNames.find((each) => each !== location.hostname);
  const host = location.port ? `${name}:${location.port}` : name;
  const link = h("a.other-address", { href: `http://${host}/${location.hash}` }, host);
  return paragraph([say("Try its other address:"), " ", link]);
}

function refused() {
  const { check } = local.pairing;
  if (check) {
    return [
      say("Now agree on the table"),
      h("p.check", { "data-check": true }, check),
      paragraph(say("If its display shows this number, choose “Yes” there and hold ◉.")),
    ];
  }
  const advice = say("On the table, open Menu, Settings and Phones, and scan the code.");
  return [say("Scan the table's code"), paragraph(advice), codeForm()];
}

function codeForm() {
  const { waiting, fault } = local.pairing;
  const onsubmit = (event) => {
    event.preventDefault();
    const code = event.target.elements.code.value.replace(/\s/g, "");
    if (code && !waiting) pair(code);
  };
  const field = { type: "text", id: "code", inputmode: "numeric", autocomplete: "off" };
  return h(
    "form.pairing",
    { onsubmit },
    h("label", { for: "code" }, say("No camera? Press ▶ there, and type the four digits:")),
    h("input", { ...field, maxlength: 8, "aria-describedby": "pairing-fault" }),
    h("button.primary", { type: "submit" }, say("Connect")),
    h("p.fault", { id: "pairing-fault", role: "alert" }, fault),
  );
}
