// The editor's state. The draft is replaced, never changed in place.

const STORED_KEYS = ["draft", "saved", "step", "chosenLanguage", "tried"];
const STORAGE_KEY = "editor 1";

export const state = {
  draft: null,
  /** The fingerprint of the draft as it was opened or last saved. */
  saved: null,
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
  ...loadStored(),
};

let draw = () => {};
let due = false;
let stored = {};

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

export const isSaved = () => state.saved === fingerprint(state.draft);

const fingerprints = new WeakMap();

export function fingerprint(data) {
  if (!fingerprints.has(data)) {
    const mix = (hash, letter) => (Math.imul(hash, 131) + letter.codePointAt(0)) | 0;
    fingerprints.set(data, [...JSON.stringify(data)].reduce(mix, 0));
  }
  return fingerprints.get(data);
}

export function storeLocally() {
  if (!state.draft || STORED_KEYS.every((key) => state[key] === stored[key])) return;
  stored = Object.fromEntries(STORED_KEYS.map((key) => [key, state[key]]));
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  } catch {
    change({ storageFailed: true });
  }
}

function loadStored() {
  try {
    const found = JSON.parse(localStorage.getItem(STORAGE_KEY));
    return found.draft.board.length && found.draft.cards.every((card) => card.effect) ? found : {};
  } catch {
    return {};
  }
}
