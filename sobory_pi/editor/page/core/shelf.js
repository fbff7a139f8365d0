// Opening, saving, picking and deleting editions, and their files.

import { ask, bytesOf, onAPhone } from "./api.js";
import { agreeTo, complain, openDialog, toast } from "./dialogs.js";
import { withMargins } from "./grid.js";
import { edit } from "./history.js";
import { change, fingerprint, isSaved, state } from "./state.js";
import { followTrial } from "./trial.js";
import { editionName, menus, say } from "./words.js";

const RETRY_MS = 3000;

export async function begin() {
  state.language = state.chosenLanguage ?? state.language;
  await listShelf();
  if (state.shelf) {
    change({ language: state.chosenLanguage ?? state.shelf.language });
    if (!state.draft || isSaved()) await reopen(state.draft?.name.trim() ?? state.shelf.picked);
  }
  if (state.shelf && state.draft) followTrial();
  else setTimeout(begin, RETRY_MS);
}

/** A draft with no changes of its own follows the table's edition, which may have moved on. */
async function reopen(name) {
  const kept = state.draft;
  const listed = state.shelf.editions.some((edition) => edition.name === name);
  const draft = listed && (await ask("open", { name }));
  if (!draft || draft.error) change({ saved: null });
  else if (state.draft === kept) {
    state.draft = null; // So that this is no change to undo.
    take(draft, true);
  }
}

export async function listShelf() {
  const shelf = await ask("editions");
  if (!shelf.error) change({ shelf });
}

export async function openEdition(name) {
  if (!(await mayReplaceDraft())) return;
  const draft = await ask("open", { name });
  if (draft.error) return complain(say("It can't be opened"), draft.error);
  take(draft, true);
  change({ step: "board", focus: "main h2" });
}

export async function importFile(file) {
  const failed = (error) => complain(say("This file can't be used"), error);
  if (file.size > menus.most.bytes) return failed(say("It is over 1 MB. Is it the right file?"));
  const data = await base64Of(file);
  if (data === null) return failed(say("The browser could not read it."));
  const found = await ask("import", { name: file.name, data });
  if (found.error) return failed(found.error);
  if (found.board && found.cards && !(await mayReplaceDraft())) return;
  take(found, false);
  change({ step: found.board ? "board" : "cards", focus: "main h2" });
  toast(say("“{name}” is in your draft.", file), true);
}

export async function exportAs(suffix) {
  const { data, error } = await ask("export", { draft: state.draft, suffix });
  if (error) return complain(say("The file can't be made"), error);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytesOf(data)], { type: "application/octet-stream" }));
  link.download = `${state.draft.name.trim() || say("Sobory")}${suffix}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function save(pick, replace = false) {
  const { draft } = state;
  const answer = await withConsent("save", { draft, pick, replace }, say("Not saved"));
  if (!answer) return;
  if (answer.taken) {
    const title = say("Replace “{name}”?", answer);
    const text = say("The table has an edition with this name. To keep both, choose another.");
    if (await agreeTo(title, text, say("Replace it"))) await save(pick, true);
    return;
  }
  change({ saved: fingerprint(draft) });
  toast(pick ? pickedText(answer.name) : say("“{name}” is saved.", answer));
}

export async function pickEdition(name) {
  if (await withConsent("pick", { name }, say("Not picked"))) toast(pickedText(name));
}

export async function deleteEdition(name) {
  const text = say("Games that were started with it can still be finished.");
  if (!(await agreeTo(say("Delete “{name}”?", { name }), text, say("Delete")))) return;
  if (!(await withConsent("delete", { name }, say("Not deleted")))) return;
  if (state.draft.name === name) change({ saved: null });
  toast(say("“{name}” is deleted.", { name }));
}

const pickedText = (name) => say("The next game will use “{name}”.", { name: editionName(name) });

function take(found, saved) {
  edit(found.board ? { ...found, board: withMargins(found.board) } : found);
  change({ card: null, review: null, saved: saved ? fingerprint(state.draft) : state.saved });
}

function mayReplaceDraft() {
  const text = say("Your draft has changes that are not saved.");
  return isSaved() || agreeTo(say("Replace the draft?"), text, say("Drop the changes"));
}

/** Hanging up takes the question off the table's display. */
async function withConsent(route, body, failure) {
  const line = new AbortController();
  if (onAPhone) {
    const lines = [say("The table's display is asking. Choose “Yes, allow it” with its buttons.")];
    openDialog({ title: say("Answer on the table"), lines }).then(() => line.abort());
  }
  const answer = await ask(route, body, line.signal);
  const givenUp = line.signal.aborted;
  state.dialog?.close(null);
  await listShelf();
  if (answer.error && !givenUp) complain(failure, answer.error);
  return answer.error ? null : answer;
}

function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}
