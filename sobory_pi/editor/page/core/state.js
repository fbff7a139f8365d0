// The editor's state. The draft is replaced, never changed in place.

export const state = {
  draft: null,
  /** The stored edition that the draft was opened from or last saved as: see `baseOf`. */
  base: null,
  step: "start",
  /** The page's language: the table's, until one is chosen here. */
  language: document.documentElement.lang,
  chosenLanguage: null,
  listing: null,
  /** The table's latest review, with `of`, the draft that it is about. */
  review: null,
  /** The index of the card that is open. */
  card: null,
  brush: ".",
  /** Whether a swipe over the board paints it. Otherwise it scrolls, and only a tap paints. */
  fingerPaints: false,
  cursor: [0, 0],
  players: 4,
  trial: null,
  /** The `id` of the trial that this page started, and the fingerprint of what it tried. */
  tried: null,
  dialog: null,
  toast: null,
  /** The link to the table: "open", "lost", or "refused" for want of the secret. */
  connection: "open",
  /** A selector of what is to take the focus once it is drawn. */
  focus: null,
  storageFailed: false,
};

let draw = () => {};
let due = false;

export function setRenderer(renderer) {
  draw = renderer;
}

/**
 * Updates the state, and redraws once the event has ended, as removing a field can fire another.
 */
export function change(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** Describes a draft that the table has stored under this name, at this version. */
export function baseOf(draft, { name, version }) {
  return { name, version, board: fingerprint(draft.board), cards: fingerprint(draft.cards) };
}

export const listed = (name) => state.listing?.editions.find((edition) => edition.name === name);

/** A name without the spacing that the table would drop. */
export const tidyName = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ");

/** Whether the table has the draft's `board` or `cards`, now or as an earlier version. */
export const isPartSaved = (part) =>
  Boolean(listed(state.base?.name)) && state.base[part] === fingerprint(state.draft[part]);

export const isSaved = () =>
  ["board", "cards"].every(isPartSaved) && tidyName(state.draft.name) === state.base.name;

/** Whether the table's edition has changed since the draft was opened from it. */
export function isStale() {
  const stored = listed(state.base?.name);
  return Boolean(stored) && stored.version !== state.base.version;
}

const fingerprints = new WeakMap();

export function fingerprint(data) {
  if (!fingerprints.has(data)) {
    const mix = (hash, letter) => (Math.imul(hash, 131) + letter.codePointAt(0)) | 0;
    fingerprints.set(data, [...JSON.stringify(data)].reduce(mix, 0));
  }
  return fingerprints.get(data);
}
