// Effects as data: a new one of each kind, and cards to start from.

import { inEachLanguage, phrase, say } from "./translation.js";

export const gain = (amount, thing) => ({ do: "gain", amount, thing });
const lose = (amount, thing) => ({ do: "lose", amount, thing });
const pay = (price, reward) => ({ do: "pay", price, reward });
const plain = (kind) => ({ do: kind });
const wait = (moves) => ({ do: "wait", moves });
const threat = (death, ransom) => ({ do: "threat", death, ransom });
const roll = (outcomes) => ({
  do: "roll",
  outcomes: outcomes.map(([faces, effect]) => ({ faces, effect })),
});

export const DEFAULT_EFFECT = gain(1, "bread");
export const FACES = ["1", "2", "3", "4", "5", "6"];

export function partsOf(effect) {
  const outcomes = effect.outcomes?.map((outcome) => outcome.effect);
  return effect.steps ?? effect.options ?? outcomes ?? (effect.reward ? [effect.reward] : []);
}

/** A new effect of a kind. One that holds others takes in the old one, so no work is lost. */
export function convertEffect(kind, old) {
  const kept = partsOf(old).length ? partsOf(old) : [old];
  const several = (kept.length > 1 ? kept : [...kept, DEFAULT_EFFECT]).slice(0, FACES.length);
  const faces =
    [
      ["1-3", "4-6"],
      ["1-2", "3-4", "5-6"],
    ][several.length - 2] ?? FACES;
  const made = {
    gain: gain(1, old.thing ?? "bread"),
    lose: lose(1, old.thing ?? "bread"),
    lay: { do: "lay", place: "village" },
    wait: wait(1),
    threat: threat("", "1-3"),
    series: { do: "series", steps: several },
    choice: { do: "choice", options: several },
    roll: roll(several.map((effect, at) => [faces[at], effect])),
    pay: pay({ silver: 1 }, old),
  };
  return made[kind] ?? plain(kind);
}

/** The first face that no outcome has, if there is one. */
export function freeFace(outcomes) {
  const has = ({ faces }, face) => {
    if (faces === "even" || faces === "odd") return (faces === "odd") === (face % 2 === 1);
    return faces[0] <= face && face <= faces.at(-1);
  };
  return FACES.find((face) => !outcomes.some((outcome) => has(outcome, face)));
}

export const EXAMPLES = [
  { picture: "card-back", about: phrase("Start from nothing"), effect: DEFAULT_EFFECT },
  {
    title: phrase("Fire"),
    picture: "fire",
    about: phrase("The die decides what burns"),
    effect: roll([
      ["1-2", plain("lose-building")],
      ["3-4", { do: "lose-any", amount: 1, kind: "good" }],
    ]),
  },
  {
    title: phrase("Fortune"),
    picture: "dice",
    about: phrase("Something else for each roll"),
    effect: roll(
      [
        plain("go-home"),
        wait(1),
        lose(1, "bread"),
        gain(1, "wax"),
        plain("move-again"),
        gain(1, "icon"),
      ].map((effect, at) => [FACES[at], effect]),
    ),
  },
  {
    title: phrase("Crossroads"),
    picture: "choice",
    about: phrase("One thing or another"),
    effect: { do: "choice", options: [gain(1, "wax"), gain(1, "salt")] },
  },
  {
    title: phrase("Pilgrim"),
    picture: "scales",
    about: phrase("A reward for a price"),
    effect: pay({ bread: 2 }, gain(1, "blessing")),
  },
  {
    title: phrase("Toll"),
    picture: "loss",
    about: phrase("Pay, or wait"),
    effect: { do: "choice", options: [pay({ silver: 1 }, plain("nothing")), wait(2)] },
  },
  {
    title: phrase("Ambush"),
    picture: "threat",
    about: phrase("A threat, then a reward"),
    effect: { do: "series", steps: [threat("1", "2-3"), gain(1, "icon")] },
  },
  {
    title: phrase("Song"),
    picture: "scroll",
    about: phrase("Only words, which you act on yourselves"),
    text: phrase("Everybody sings a verse."),
    effect: plain("text"),
  },
];

export function cardFrom({ title, text, effect }) {
  const words = (message) => (message ? inEachLanguage((each) => say(message, {}, each)) : {});
  return { id: "", count: 1, effect, titles: words(title), texts: words(text), source: "" };
}
