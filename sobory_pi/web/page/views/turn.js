// The open question with its answers, and the card or die that led to it.

import { choose, sendCommand, shortcut } from "../core/commands.js";
import { h } from "../core/dom.js";
import { say } from "../core/translation.js";
import { card, figure, icon, mark, paragraphs, picture, sprite, text, thing } from "./art.js";
import { bearing } from "./geometry.js";
import { diePicker } from "./pickers.js";
import { supplies } from "./players.js";

export function question(model) {
  const { game, ask, mayAnswer, mover, names } = model;
  const name = names[mover.seat];
  const title = ask.bot ? say("{name}: bot's turn", { name }) : ask.heading;
  const waiting = () => h("p.hint", null, say("Now it is {name}'s turn.", { name }));
  return h(
    "section.ask.pane",
    { "aria-labelledby": "asked", class: `seat-${game.on_turn}` },
    h(
      "h2.asked",
      { id: "asked", "aria-live": "polite" },
      figure(game.on_turn),
      h("span", null, title),
    ),
    ask.bot ? botChoice(model) : mayAnswer ? optionButtons(model) : waiting(),
    help(model),
  );
}

function optionButtons(model) {
  const { game, ask, mover, bots } = model;
  const listed = ask.entered ? [] : ask.options.filter((option) => !option.on_board);
  const moving = listed.some(({ verb }) => verb === "move");
  const onBoard = ask.options.some((option) => option.on_board);
  return [
    supplies(game, mover),
    onBoard && h("p.hint", null, say("Choose a cell on the board.")),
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
  const { ask, mayAnswer, me } = model;
  const hinted = mayAnswer && ask.options.find(({ id }) => id === ask.hint?.choice);
  const button = (id, iconName, label, onclick) =>
    h("button.plain", { key: id, type: "button", "data-help": id, onclick }, icon(iconName), label);
  const advice = hinted && { label: hinted.label, detail: [ask.hint.reason] };
  return [
    h(
      "div.advice",
      { role: "status" },
      advice && [icon("hint"), choiceText(advice, noteOf(model, hinted))],
    ),
    h(
      "div.help",
      null,
      mayAnswer &&
        ask.can_hint &&
        !hinted &&
        button("hint", "hint", ask.thinking ? say("Thinking…") : say("Hint"), () =>
          sendCommand("ask_for_hint"),
        ),
      me.at_table && button("correct", "pencil", say("Correct"), () => shortcut("correct")),
    ),
  ];
}

function optionButton(model, option, isCursor) {
  const detail = option.verb === "pass" || option.verb === "trade" ? [] : option.detail;
  return choice({ ...option, detail }, () => choose(option.id), {
    thumbnail: thumbnailOf(model, option),
    isCursor,
    note: noteOf(model, option),
  });
}

function thumbnailOf({ layout, mover }, { verb, cell, picture: name }) {
  if (verb === "roll") return thing("die-5");
  if (verb === "pass") return icon("close");
  if (verb === "trade") return null;
  if (verb !== "move") return picture(name);
  const turn = `${bearing(layout, mover.cell, cell)}deg`;
  return h("span.arrow", { "--turn": turn }, sprite("things", "arrow"));
}

const noteOf = ({ layout }, { verb, cell }) =>
  verb === "move" && layout.spots.get(cell).name === cell && cell;

export function choice(
  option,
  onclick,
  { thumbnail = picture(option.picture), isCursor, note } = {},
) {
  return h(
    "button.choice",
    { key: option.id, type: "button", "data-choice": option.id, "data-cursor": isCursor, onclick },
    thumbnail && h("span.thumbnail", null, thumbnail),
    choiceText(option, note),
  );
}

function choiceText({ label, detail }, note) {
  return h(
    "span.choice-text",
    null,
    h("b", null, text(label), note && [" ", h("span.note", null, note)]),
    paragraphs(detail, "small"),
  );
}

export function lastResult({ result, names, game, board, step }) {
  return h(
    "section.last-result.pane",
    { "aria-label": say("What has just happened"), "aria-live": "polite" },
    result ? resultView(result, names, step) : idleView(game, board, names),
  );
}

function resultView(result, names, step) {
  const { seat, animation } = result;
  const isCard = animation === "flip";
  const shown = isCard
    ? card({ picture: result.picture, title: text(result.headline) })
    : h("div.shown", { class: animation }, picture(result.picture));
  return h(
    "div.result-body",
    { key: step, class: seat && `seat-${seat}` },
    h("div.result-pictures", { class: isCard && "flip" }, result.card && card(result.card), shown),
    h(
      "div.result-text",
      null,
      seat && h("p.whose", null, mark(seat), " ", names[seat]),
      !isCard && h("p.headline", null, text(result.headline)),
      paragraphs(result.lines),
    ),
  );
}

function idleView(game, board, names) {
  if (game.ask === "visit") {
    const { seat, cell } = game.players.find((player) => player.seat === game.on_turn);
    const { place } = game.tokens[cell] ?? board.cells.find((each) => each.cell === cell);
    const visit = { seat, picture: place, headline: [board.places[place]], lines: [] };
    return resultView(visit, names, "visit");
  }
  return h(
    "div.result-body",
    null,
    h("div.result-pictures", null, h("div.card.back", null, sprite("cards", "card-back"))),
    h(
      "div.result-text",
      null,
      h("p.headline", null, say("Cards left: {n}", { n: game.cards_left })),
      game.ask === "move" && h("p", null, say("Step onto unexplored land to draw one.")),
    ),
  );
}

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
