// The page's state: `live` as the table last sent it, and `local` for this page alone.

export const live = {};
export const local = {
  /** The socket's state: "opening", "open", "lost", or "refused" for want of the secret. */
  connection: "opening",
  /** The page's own dialog that is open: "settings", "guide", "games" or "more". */
  dialog: null,
  games: null,
  replay: null,
  heldButtons: new Set(),
  /** The simulated figure that has been lifted and not yet put down. */
  lifted: null,
  toast: "",
};

/** The table's open menu, if this page may work it. A phone may when it is part of its question. */
export const ownMenu = () => (live.me?.may_answer ? live.overlay : null);

let draw = () => {};

export function setRenderer(renderer) {
  draw = renderer;
}

export function change(changes = {}) {
  Object.assign(local, changes);
  draw();
}
