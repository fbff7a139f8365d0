// Picks an amount with − and +, or by typing it, where the display steps through a ring of numbers.

import { choose } from "../core/commands.js";
import { h } from "../core/dom.js";
import { change, live } from "../core/state.js";
import { say } from "../core/translation.js";
import { icon, paragraphs } from "./art.js";

/** What has been entered here, and for which state of the table's menu. */
let entered = { menu: null, amount: "" };

/** Whether a menu's options are the amounts of a correction. They come in rising order. */
export const listsAmounts = ({ name, options }) =>
  name === "correct" && options.every(({ id }) => /^\d+$/.test(id));

export function amountPicker({ options, cursor }) {
  // The table's own buttons move the cursor, and the page follows them.
  const menu = `${live.table.revision} ${cursor}`;
  const amount = entered.menu === menu ? entered.amount : cursor;
  const enter = (value) => {
    entered = { menu, amount: String(value).trim() };
    change();
  };
  const picked = amount !== "" && options.find(({ id }) => Number(id) === Number(amount));
  const [least, most] = [options[0], options[options.length - 1]].map(({ id }) => Number(id));
  const confirm = () => picked && choose(picked.id);
  const stepButton = (step, sign, label) => {
    const next = Math.max(least, Math.min(Number(picked ? amount : cursor) + step, most));
    const props = { type: "button", "aria-label": label, "data-step": step, "data-repeats": true };
    const onclick = ({ currentTarget }) => {
      // Safari leaves the focus in the field, which would then keep its text.
      currentTarget.focus();
      enter(next);
    };
    const atTheEnd = Boolean(picked) && next === Number(amount);
    return h("button.round", { ...props, "aria-disabled": atTheEnd, onclick }, sign);
  };
  return h(
    "div.amount",
    { "data-choices": true },
    h(
      "div.amount-steps",
      null,
      stepButton(-1, "−", say("One less")),
      h("input", {
        type: "text",
        inputmode: "numeric",
        autocomplete: "off",
        "aria-label": say("How many"),
        "aria-invalid": !picked,
        value: amount,
        oninput: ({ target }) => enter(target.value),
        onkeydown: ({ key }) => key === "Enter" && confirm(),
      }),
      stepButton(1, "+", say("One more")),
    ),
    h(
      "div",
      { role: "status" },
      picked
        ? paragraphs(picked.detail)
        : say("Enter a number from {least} to {most}.", { least, most }),
    ),
    h(
      "button.primary",
      {
        type: "button",
        "data-choice": "set amount",
        "data-cursor": true,
        "aria-disabled": !picked,
        onclick: confirm,
      },
      icon("tick"),
      say("Correct"),
    ),
  );
}
