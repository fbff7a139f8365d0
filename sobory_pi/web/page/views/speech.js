// The controls of speech: hearing the last thing again, and a phone as the table's speaker.

import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { chooseThisPhone, isChosen, obstacle } from "../core/speech.js";
import { live } from "../core/state.js";
import { say } from "../core/translation.js";
import { icon } from "./art.js";
import { choice } from "./choice.js";

/** The top bar's button, wherever the table can be heard. */
export function repeatTool() {
  const label = say("Say it again");
  const props = { key: "repeat", type: "button", title: label, "data-tool": "repeat" };
  return (
    live.speech?.audible &&
    h(
      "button.tool",
      { ...props, onclick: () => send("repeat") },
      icon("speaker"),
      h("span", null, label),
    )
  );
}

/** The choice in a phone's menu. */
export function speakerChoice() {
  const on = isChosen();
  const option = {
    id: "speak",
    label: [on ? say("Stop speaking through this phone") : say("Speak through this phone")],
    detail: on ? [[say("Keep this page open, the screen on and the sound turned up.")]] : [],
  };
  return choice(option, () => chooseThisPhone(!on), { thumbnail: icon("speaker") });
}

/** Says why a page that should speak is silent. */
export function speechNotice() {
  const cause = obstacle();
  const words = {
    untouched: say("Click or tap anywhere to hear the table."),
    "no voice": say("This browser has no voice for this language, and neither has the table."),
  };
  return (
    cause &&
    h("div.notice", { key: "speech", "data-notice": "speech" }, icon("speaker"), words[cause])
  );
}
