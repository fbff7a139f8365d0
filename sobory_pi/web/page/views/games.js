// The list of games: those that wait to be continued, and those that can be watched again.

import { shortcut } from "../core/commands.js";
import { h } from "../core/dom.js";
import { startReplay, stopReplay } from "../core/replay.js";
import { change, live, local } from "../core/state.js";
import { say } from "../core/translation.js";
import { mark, thing } from "./art.js";
import { choice } from "./choice.js";

export function gameLists() {
  if (!local.games) return null;
  const { unfinished, finished } = local.games;
  const inLobby = live.table.screen === "lobby";
  const list = (key, buttons) => h("div.choices", { key, "data-choices": true }, buttons);
  const continueButton = (row) => {
    const button = choice(row, () => continueGame(row.id));
    return { ...button, props: { ...button.props, disabled: !inLobby } };
  };
  return [
    unfinished.length > 0 && [
      h("h3", null, say("Go on with")),
      !inLobby && h("p.hint", null, say("First put the present game away: choose New game.")),
      list("unfinished", unfinished.map(continueButton)),
    ],
    h("h3", null, say("Watch again")),
    finished.length
      ? list("finished", finished.map(replayButton))
      : h("p.hint", null, say("Finish a game, and you can watch it here.")),
  ];
}

function continueGame(id) {
  stopReplay();
  change({ dialog: null });
  shortcut(id);
}

function replayButton({ uid, number, names, scores, winners }) {
  return h(
    "button.choice.game",
    { key: uid, type: "button", "data-game": number, onclick: () => startReplay(uid) },
    h("b", null, say("Game {number}", { number })),
    Object.entries(scores).map(([seat, points]) =>
      h("span", null, mark(seat), ` ${names[seat]}: ${points} `, [
        winners.includes(seat) && thing("crown", say("winner")),
      ]),
    ),
  );
}
