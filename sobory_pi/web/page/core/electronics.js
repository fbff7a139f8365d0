// The simulated buttons and buzzer. A pin stays down for as long as its button or key is held.

import { pressInReplay } from "./replay.js";
import { request } from "./socket.js";
import { change, live, local } from "./state.js";

const KEY_CODES = {
  red: ["KeyZ", "KeyX", "KeyC"],
  table: ["KeyZ", "KeyX", "KeyC"],
  blue: ["KeyA", "KeyS", "KeyD"],
  green: ["KeyQ", "KeyW", "KeyE"],
  yellow: ["Digit1", "Digit2", "Digit3"],
};
export const ROLES = ["prev", "ok", "next"];

/** The code of a button's key. Codes go by position, so a Ukrainian layout works too. */
export function keyOf(button) {
  const [set, role] = button.split(".");
  return KEY_CODES[set]?.[ROLES.indexOf(role)] ?? "KeyM";
}

export function hold(button, down) {
  if (down && local.replay) return pressInReplay(button);
  if (local.heldButtons.has(button) === down) return;
  if (down) local.heldButtons.add(button);
  else local.heldButtons.delete(button);
  request("button", { button, down });
  change();
}

export function listenToKeys() {
  const buttonOf = ({ code }) => live.electronics?.buttons.find((button) => keyOf(button) === code);
  addEventListener("keydown", (event) => {
    const ignored = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const button = buttonOf(event);
    if (button && !ignored && !event.target.matches("[type=text], select")) hold(button, true);
  });
  addEventListener("keyup", (event) => buttonOf(event) && hold(buttonOf(event), false));
  addEventListener("blur", () => {
    for (const button of [...local.heldButtons]) hold(button, false);
  });
}

let buzzer = null;

export function buzz(hertz) {
  // A browser stays silent until somebody has touched the page.
  if (!buzzer && hertz && navigator.userActivation?.hasBeenActive !== false) {
    const audio = new AudioContext();
    const tone = new OscillatorNode(audio, { type: "square" });
    const volume = new GainNode(audio, { gain: 0 });
    tone.connect(volume).connect(audio.destination);
    tone.start();
    buzzer = { tone, volume };
  }
  if (!buzzer) return;
  if (hertz) buzzer.tone.frequency.value = hertz;
  buzzer.volume.gain.value = hertz ? 0.03 : 0;
}
