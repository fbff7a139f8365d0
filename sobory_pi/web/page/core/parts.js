// Joins the sections that grow with a game. The table sends them in parts, so that a move is small.

/** Puts together again whatever in `live` has a part among those just received. */
export function joinParts(live, received) {
  const touched = (name) => Object.keys(received).some((key) => key.split(" ")[0] === name);
  const joined = (name) =>
    Array.from({ length: live[`${name} parts`] }, (_, at) => live[`${name} ${at}`]).flat();
  if (live.game && (touched("game") || touched("players"))) {
    const [tokens, things] = [live["game tokens"], live["game things"]];
    live.game = { ...live.game, tokens, things, players: joined("players") };
  }
  if (live.table) live.table.shortcuts = live.shortcuts;
  if (touched("log")) live.log = turnsOf(joined("log"));
  if (live.deck && (touched("deck") || touched("drawn"))) live.deck.drawn = joined("drawn");
  const { patterns, cells } = received.ask?.options ?? {};
  if (patterns) live.ask.options = cells.map(([cell, at]) => JSON.parse(patterns[at].join(cell)));
}

/** The log's entries, one for each turn, from the words for each step. */
export function turnsOf(steps) {
  const turns = [];
  for (const [turn, seat, text] of steps) {
    const last = turns[turns.length - 1];
    if (last?.turn !== turn || last.seat !== seat) turns.push({ turn, seat, text });
    else if (text) last.text = last.text ? `${last.text}, ${text}` : text;
  }
  return turns;
}
