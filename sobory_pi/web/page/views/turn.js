// The open question with its answers, and the log.

import { choose, sendCommand, shortcut } from "../core/commands.js";
import { h } from "../core/dom.js";
import { say } from "../core/translation.js";
import { figure, icon, mark, paragraphs, picture, sprite, thing } from "./art.js";
import { choice, choiceText } from "./choice.js";
import { bearing } from "./geometry.js";
import { diePicker } from "./pickers.js";
import { supplies } from "./players.js";

export function question(model) {
  const { game, ask, mayAnswer, mover, names } = model;
  const name = names[mover.seat];
  const title = ask.bot ? say("{name}: bot's turn", { name }) : ask.heading;
  return h(
    "section.ask.pane",
    { "aria-labelledby": "asked", class: [`seat-${game.on_turn}`, ask.hint && "advised"] },
    h(
      "h2.asked",
      { id: "asked", "aria-live": "polite" },
      figure(game.on_turn),
      h("span", null, title),
    ),
    ask.bot ? botChoice(model) : mayAnswer ? optionButtons(model) : waiting(model),
    help(model),
  );
}

/** Why a phone has nothing to press. Even its own turn waits while another player reads. */
function waiting({ me, mover, bots, names, table }) {
  const isNext = me.seat && (me.seat === mover.seat || bots[mover.seat]);
  if (!(isNext && table.slide)) {
    return h("p.hint", null, say("Now it is {name}'s turn.", { name: names[mover.seat] }));
  }
  const name = table.slide.seat !== me.seat && names[table.slide.seat];
  return h(
    "p.wait",
    { role: "status" },
    icon("history"),
    name
      ? say("One moment: {name} is still reading.", { name })
      : say("One moment: look at the table's display."),
  );
}

function optionButtons(model) {
  const { game, ask, mover, bots } = model;
  const landing = ask.options.some(({ verb }) => verb === "land");
  const listed = ask.entered || landing ? [] : ask.options.filter((option) => !option.on_board);
  const moving = listed.some(({ verb }) => verb === "move");
  const onBoard = ask.options.some((option) => option.on_board);
  return [
    supplies(game, mover),
    onBoard && h("p.hint", null, say("Choose a cell on the board.")),
    landing && h("p.hint", null, say("Move your figure, then choose its place in the pictures.")),
    game.ask === "text" && h("div.card-words", null, paragraphs(ask.shared_detail)),
    ask.entered && bots[mover.seat] && h("p.hint", null, say("Do it for the bot, please.")),
    ask.entered === "die" && diePicker(model),
    ask.entered === "card" && h("p.hint", null, say("Draw a card, and find it in the pictures.")),
    h(
      "div.choices",
      { "data-choices": true, class: [listed.length > 4 && "many", moving && "moves"] },
      listed.map((option) => optionButton(model, option, !onBoard && option.id === model.cursor)),
    ),
  ];
}

function botChoice(model) {
  const chosen = model.ask.options.find(({ id }) => id === model.ask.bot.choice);
  return h(
    "div.bot-choice",
    { "aria-live": "polite", "data-bot": chosen?.id ?? "" },
    h("span.thumbnail", null, (chosen && thumbnailOf(model, chosen)) ?? icon("bot")),
    chosen ? choiceText(chosen, noteOf(model, chosen)) : say("Thinking…"),
  );
}

function help(model) {
  const { game, ask, mayAnswer, me } = model;
  const hinted = mayAnswer && ask.options.find(({ id }) => id === ask.hint?.choice);
  const button = (id, iconName, label, onclick) =>
    h("button.plain", { key: id, type: "button", "data-help": id, onclick }, icon(iconName), label);
  const advice = hinted && { label: hinted.label, detail: [ask.hint.reason] };
  return [
    h(
      "div.advice",
      { role: "status" },
      advice && [icon("bulb"), choiceText(advice, noteOf(model, hinted))],
    ),
    h(
      "div.help",
      null,
      mayAnswer &&
        ask.can_hint &&
        !hinted &&
        button("hint", "bulb", ask.thinking ? say("Thinking…") : say("Hint"), () =>
          sendCommand("ask_for_hint"),
        ),
      waitsForSlides(model) &&
        button("skip", "skip", say("Go on"), () => sendCommand("skip_slides")),
      me.at_table &&
        game.ask !== "text" &&
        button("correct", "pencil", say("Correct"), () => shortcut("correct")),
    ),
  ];
}

/** Whether play waits for slides that this page may skip. An answer would skip them as well. */
function waitsForSlides({ table, me, bots, ask, mayAnswer, figures }) {
  if (!table.slide) return false;
  if (me.at_table) return Boolean(ask.bot || figures);
  const owner = table.slide.seat;
  return !mayAnswer && me.seat && (owner === me.seat || (ask.bot && owner in bots));
}

function optionButton(model, option, isCursor) {
  const detail = option.verb === "pass" ? [] : option.detail;
  return choice({ ...option, detail }, () => choose(option.id), {
    thumbnail: thumbnailOf(model, option),
    isCursor,
    note: noteOf(model, option),
  });
}

function thumbnailOf({ layout, mover }, { verb, cell, picture: name }) {
  if (verb === "roll") return thing("die-5");
  if (verb === "pass") return icon("close");
  if (verb === "done") return icon("tick");
  if (verb === "trade") return null;
  if (verb !== "move") return picture(name);
  const turn = `${bearing(layout, mover.cell, cell)}deg`;
  return h("span.arrow", { "--turn": turn }, sprite("things", "arrow"));
}

const noteOf = ({ layout }, { verb, cell }) =>
  verb === "move" && layout.spots.get(cell).name === cell && cell;

export function log({ log: entries, names }) {
  const items = entries.map(({ turn, seat, text: summary }) =>
    h("li", { key: turn, given: [summary, seat, names[seat]] }, () => [
      h("span.turn", null, turn),
      h("span", null, mark(seat), " ", h("b", null, names[seat]), ": ", summary),
    ]),
  );
  return logPane(say("Chronicle"), items.reverse(), say("Nobody has moved yet."));
}

export function logPane(title, items, whenEmpty) {
  return h(
    "section.log.pane",
    { "aria-labelledby": "log-title" },
    h("h2", { id: "log-title" }, title),
    items.length
      ? h("ol", { tabindex: 0, "aria-labelledby": "log-title" }, items)
      : h("p.hint", null, whenEmpty),
  );
}
