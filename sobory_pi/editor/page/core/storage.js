// Keeps the draft in the browser, where all its tabs share it.

import { toast } from "./dialogs.js";
import { clearHistory } from "./history.js";
import { baseOf, change, fingerprint, isSaved, state, tidyName } from "./state.js";
import { say } from "./translation.js";

const DRAFT = "editor 1";
const VIEW = "editor view";
/** The keys of the state in each record. They are apart, so that only an edit writes the draft. */
const RECORDS = { [DRAFT]: ["draft", "base"], [VIEW]: ["step", "chosenLanguage", "tried"] };

/** The stored values, and the text of the draft's record, as this tab last read or wrote them. */
const known = {};
let knownText = null;

export function loadStored() {
  knownText = read(DRAFT);
  const found = parseDraft(knownText);
  if (!found) return;
  // Until there is a record of the view, its keys may be in the draft's.
  const all = { ...found, ...parse(read(VIEW)) };
  for (const key of Object.values(RECORDS).flat()) state[key] = all[key] ?? state[key];
  Object.assign(known, { draft: state.draft, base: state.base });
}

export function storeLocally() {
  for (const [record, keys] of Object.entries(RECORDS)) {
    if (!state.draft || keys.every((key) => state[key] === known[key])) continue;
    const values = Object.fromEntries(keys.map((key) => [key, state[key]]));
    const text = JSON.stringify(values);
    Object.assign(known, values);
    try {
      localStorage.setItem(record, text);
      if (record === DRAFT) knownText = text;
    } catch {
      change({ storageFailed: true });
    }
  }
}

/** Takes over what another tab has made of the draft. */
export function followOtherTabs() {
  const text = read(DRAFT);
  const onlyCopy = state.storageFailed && !isSaved();
  const found = text !== knownText && state.draft && !onlyCopy && parseDraft(text);
  if (!found) return;
  knownText = text;
  if (fingerprint(found.draft) !== fingerprint(state.draft)) {
    // An undo, or a field with the focus, would bring this tab's older draft back.
    clearHistory();
    if (document.activeElement.matches("input, textarea")) document.activeElement.blur();
    const samePiles = found.draft.cards.length === state.draft.cards.length;
    change({ draft: found.draft, card: samePiles ? state.card : null });
    toast(say("The draft was changed in another tab, and is the same here now."));
  }
  change({ base: found.base });
  Object.assign(known, { draft: state.draft, base: state.base });
}

function parseDraft(text) {
  const found = parse(text);
  const draft = found?.draft;
  if (!(draft?.board?.length && draft.cards?.every?.((card) => card?.effect))) return null;
  if ("base" in found) return found;
  // The first release kept only `saved`, the fingerprint of a draft with no changes.
  const base = baseOf(draft, { name: tidyName(draft.name), version: null });
  return { ...found, base: found.saved === fingerprint(draft) ? base : null };
}

function read(record) {
  try {
    return localStorage.getItem(record);
  } catch {
    return null;
  }
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
