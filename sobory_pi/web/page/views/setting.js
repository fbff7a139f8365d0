// A setting, with a button for each of its values.

import { commandId, requestChange } from "../core/commands.js";
import { h } from "../core/dom.js";
import { icon } from "./art.js";

export function setting({ label, meaning, values }) {
  const buttons = values.map(({ command, label: name, chosen }) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": chosen,
        "data-change": commandId(command),
        onclick: () => requestChange(command),
      },
      chosen && icon("tick"),
      name,
    ),
  );
  return h(
    "div.setting",
    { role: "group", "aria-label": label },
    h("p", null, h("b", null, label), meaning && h("small.line", null, meaning)),
    h("div.setting-values", null, buttons),
  );
}
