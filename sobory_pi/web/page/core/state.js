// The page's state: `live` as the table last sent it, and `local` for this page alone.

export const live = {};
export const local = {
  /**
   * The socket's state: "opening", "open", "lost", "refused" for want of the secret, "off" while
   * phones are switched off, or "blocked" if the table answers everything but a WebSocket.
   */
  connection: "opening",
  /** The table's address and its name on the network, once the socket has failed. */
  tableNames: [],
  /** How pairing by a typed code stands: `waiting`, the `check` to compare, or a `fault`. */
  pairing: {},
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
export const ownMenu = () => (live.me?.may_answer && !local.replay ? live.overlay : null);

let draw = () => {};

export function setRenderer(renderer) {
  draw = renderer;
}

export function change(changes = {}) {
  Object.assign(local, changes);
  draw();
}
