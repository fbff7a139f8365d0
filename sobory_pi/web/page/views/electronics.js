// The simulated electronics: the OLED's pixels, every button, and the cables.

import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { hold, keyOf, ROLES } from "../core/electronics.js";
import { live, local } from "../core/state.js";
import { constants, say } from "../core/translation.js";
import { icon, mark, paintPixels } from "./art.js";
import { ledStyle } from "./board.js";

const GLOW = [190, 232, 255];

export function electronics() {
  const { buttons, cables } = live.electronics;
  const sets = buttons.filter((name) => name.endsWith(".ok")).map((name) => name.split(".")[0]);
  const { width, height } = constants.display;
  const display = { width, height, role: "img", "aria-label": say("The display") };
  return h(
    "section.electronics",
    { "aria-label": say("The table's display and buttons") },
    h("div.bezel", null, h("canvas", { ...display, "--oled-width": `${width}px`, paint })),
    !live.table.has_map && "leds" in cables && archLights(),
    h("div.sets", null, sets.map(buttonSet)),
    h(
      "div.cables",
      null,
      pushButton("menu", "menu", say("Menu button")),
      Object.entries(cables).map(cable),
    ),
  );
}

/** The arches' LEDs, which are all that a game with no map lights, and has no board to show on. */
function archLights() {
  const leds = Object.keys(live.names).map((seat) => {
    const rgb = live.lights[`${seat}-arch`];
    return h("i", { key: seat, class: rgb && "lit", "data-led": seat, ...(rgb && ledStyle(rgb)) });
  });
  return h("div.arch-lights", { role: "img", "aria-label": say("The arches' lights") }, leds);
}

function paint(canvas) {
  const { pixels, contrast } = live.oled;
  if (canvas.painted === live.oled) return;
  canvas.painted = live.oled;
  paintPixels(canvas, pixels, [...GLOW, 130 + contrast / 2]);
}

function buttonSet(set) {
  const roles = { prev: say("previous"), ok: say("OK"), next: say("next") };
  const name = live.names[set] ?? say("Table");
  return h(
    "div.set",
    { key: set, class: `seat-${set}` },
    ROLES.map((role) =>
      pushButton(`${set}.${role}`, role, `${name}: ${roles[role]}`, live.names[set] && set),
    ),
  );
}

function pushButton(button, role, label, seat) {
  const key = keyOf(button).slice(-1);
  const onKey = (down) => (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    hold(button, down);
  };
  const release = () => hold(button, false);
  return h(
    "button.push-button",
    {
      key: button,
      type: "button",
      class: local.heldButtons.has(button) && "held",
      "aria-label": `${label}, ${key}`,
      "aria-keyshortcuts": key,
      "data-button": button,
      onpointerdown: (event) => {
        if (event.button) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        hold(button, true);
      },
      onpointerup: release,
      onpointercancel: release,
      onblur: (event) => event.target.matches(":active") || release(),
      onkeydown: onKey(true),
      onkeyup: onKey(false),
      // A screen reader clicks with neither a pointer nor a key.
      onclick: ({ detail }) => detail === 0 && [hold(button, true), release()],
      oncontextmenu: (event) => event.preventDefault(),
    },
    role === "ok" && seat ? mark(seat) : icon(role),
    h("kbd", null, key),
  );
}

function cable([device, plugged]) {
  const names = {
    oled: say("Display"),
    leds: say("Lights"),
    speaker: say("Speaker"),
    pico: "Pico",
  };
  return h(
    "button.cable",
    {
      key: device,
      type: "button",
      role: "switch",
      "aria-checked": plugged,
      title: plugged ? say("Pull the cable") : say("Plug the cable in"),
      "data-cable": device,
      onclick: () => send("plug", { device, plugged: !plugged }),
    },
    h("span.plug-icon", null, icon("plug")),
    names[device],
  );
}
