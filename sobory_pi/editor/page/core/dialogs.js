// Opens dialogs, which must be answered, and toasts, which need not be.

import { change } from "./state.js";
import { say } from "./translation.js";

const TOAST_MS = 6000;
let toastTimer = null;

/**
 * Opens a dialog, and resolves with the value that was chosen, or with null.
 * Each of its `answers` is `[value, words]`, and the last is the one that we advise.
 */
export function openDialog(dialog) {
  return new Promise((resolve) => {
    const close = (value) => {
      change({ dialog: null });
      resolve(value);
    };
    change({
      dialog: { lines: [], answers: [], no: say("Cancel"), ...dialog, close },
      toast: null,
    });
  });
}

export const confirmDialog = (title, text, yes) =>
  openDialog({ title, lines: [text], answers: [[true, yes]] });

export const showError = (title, error) =>
  openDialog({ title, lines: error.split("\n"), no: say("Close") });

export function toast(text, undoable = false) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => change({ toast: null }), TOAST_MS);
  change({ toast: { text, undoable } });
}
