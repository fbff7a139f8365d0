// Each player's monastery, supplies, and what the next building needs.

import { h } from "../core/dom.js";
import { say } from "../core/translation.js";
import { icon, mark, monastery, text, thing } from "./art.js";

const ALWAYS_SHOWN = ["rumour", "bread", "wax", "salt", "silver", "monk"];

export function players(model) {
  const { game, names, seat, bots } = model;
  return h(
    "section.players",
    { "aria-label": say("Players"), given: [game, names, seat, bots] },
    () => game.players.map((each) => player(model, each)),
  );
}

function player({ game, names, bots, seat: own }, each) {
  const { seat, left } = each;
  const onTurn = seat === game.on_turn;
  return h(
    "article.player.pane",
    {
      key: seat,
      class: [`seat-${seat}`, onTurn && "on-turn", seat === own && "own", left && "has-left"],
    },
    h(
      "header",
      null,
      h("h2", null, mark(seat), h("span.name", null, names[seat])),
      bots[seat] && h("span.bot", null, icon("bot"), h("span.visually-hidden", null, say("bot"))),
      onTurn && h("span.badge", null, say("on turn")),
      left && h("span.badge", null, say("has left")),
      h("b.points", null, game.winners.includes(seat) && thing("crown"), each.points),
    ),
    h("div.holdings", null, monastery(each.buildings, game.plan), supplies(game, each)),
    !left && each.next && !game.winners.length && needs(game, each),
  );
}

export function supplies({ things }, { holds }) {
  const shown = Object.keys(holds).filter((name) => holds[name] || ALWAYS_SHOWN.includes(name));
  return h(
    "ul.supplies",
    null,
    shown.map((name) =>
      h(
        "li",
        { key: name, class: !holds[name] && "none", title: things[name], "data-thing": name },
        thing(name, things[name]),
        // A new key for each amount replays the little jump.
        h("b", { key: holds[name] }, holds[name]),
      ),
    ),
  );
}

function needs({ things }, { next, holds }) {
  const chips = Object.entries(next.price).map(([name, amount]) => {
    const met = holds[name] >= amount;
    return h(
      "span.chip",
      { key: name, class: met && "met" },
      thing(name, things[name]),
      met
        ? [icon("tick"), h("span.visually-hidden", null, say("enough"))]
        : `${holds[name]}/${amount}`,
    );
  });
  const hints = Object.entries(next.hints).map(([name, hint]) =>
    h("p", { key: name }, thing(name, things[name]), " ", text(hint)),
  );
  return h(
    "details.needs",
    null,
    h("summary", null, h("b", null, next.name), chips, h("span.why", { "aria-hidden": true }, "?")),
    hints.length ? hints : h("p", null, say("Everything is ready to build.")),
  );
}
