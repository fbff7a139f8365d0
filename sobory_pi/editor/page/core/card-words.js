// Rewrites a card's title or text.

import { cardFrom, EXAMPLES } from "./effects.js";
import { state } from "./state.js";
import { inEachLanguage } from "./translation.js";

/**
 * Returns the card's `titles` or `texts` with one language rewritten. Words that came from an
 * example or a copied card go in every language, as they no longer describe this one.
 */
export function rewritten(card, key, language, words) {
  const inAll = (each) => JSON.stringify(inEachLanguage((lang) => each[key][lang] ?? ""));
  const originals = card.id ? [] : state.draft.cards.filter((other) => other !== card);
  const sources = [...EXAMPLES.map(cardFrom), ...originals];
  const isBorrowed = sources.some((source) => inAll(source) === inAll(card));
  return { ...(isBorrowed ? {} : card[key]), [language]: words };
}
