// Copies a card's title and text, and rewrites them.

import { cardFrom, EXAMPLES } from "./effects.js";
import { inEachLanguage } from "./translation.js";

/** The `titles` and `texts` that were copied from another card, and have not been touched. */
const copied = new WeakSet();
/** Those that the owner has typed, which may pass through an example's words on the way. */
const typed = new WeakSet();

export function copyOf(card) {
  const copy = { ...JSON.parse(JSON.stringify(card)), id: "", source: "" };
  copied.add(copy.titles).add(copy.texts);
  return copy;
}

/**
 * Returns the card's `titles` or `texts` with one language rewritten. Words that came from an
 * example or a copied card go in every language, as they no longer describe this one.
 */
export function rewritten(card, key, language, words) {
  const inAll = (each) => JSON.stringify(inEachLanguage((lang) => each[key][lang] ?? ""));
  const isAnExamples = (example) => inAll(cardFrom(example)) === inAll(card);
  const isBorrowed =
    copied.has(card[key]) || (!typed.has(card[key]) && EXAMPLES.some(isAnExamples));
  const result = { ...(isBorrowed ? {} : card[key]), [language]: words };
  typed.add(result);
  return result;
}
