// Opens, saves, picks, deletes, imports and exports editions.

import { isPhone, request } from "./api.js";
import { confirmDialog, openDialog, showError, toast } from "./dialogs.js";
import { withMargins } from "./grid.js";
import { edit } from "./history.js";
import { change, fingerprint, isSaved, state } from "./state.js";
import { editionName, menus, say } from "./translation.js";
import { pollTrial } from "./trial.js";

const RETRY_MS = 3000;

export async function loadInitialState() {
  state.language = state.chosenLanguage ?? state.language;
  await loadListing();
  if (state.listing) {
    change({ language: state.chosenLanguage ?? state.listing.language });
    if (!state.draft || isSaved()) await reopen(state.draft?.name.trim() ?? state.listing.picked);
  }
  if (state.listing && state.draft) pollTrial();
  else setTimeout(loadInitialState, RETRY_MS);
}

/** Reloads a draft that has no changes of its own, as the table's edition may have changed. */
async function reopen(name) {
  const kept = state.draft;
  const listed = state.listing.editions.some((edition) => edition.name === name);
  const draft = listed && (await request("open", { name }));
  if (!draft || draft.error) change({ saved: null });
  else if (state.draft === kept) {
    state.draft = null; // So that this is no change to undo.
    loadIntoDraft(draft, true);
  }
}

export async function loadListing() {
  const listing = await request("editions");
  if (!listing.error) change({ listing });
}

export async function openEdition(name) {
  if (!(await mayReplaceDraft())) return;
  const draft = await request("open", { name });
  if (draft.error) return showError(say("It can't be opened"), draft.error);
  loadIntoDraft(draft, true);
  change({ step: "board", focus: "main h2" });
}

export async function importFile(file) {
  const failed = (error) => showError(say("This file can't be used"), error);
  if (file.size > menus.most.bytes) return failed(say("It is over 1 MB. Is it the right file?"));
  const data = await base64Of(file);
  if (data === null) return failed(say("The browser could not read it."));
  const found = await request("import", { name: file.name, data });
  if (found.error) return failed(found.error);
  if (found.board && found.cards && !(await mayReplaceDraft())) return;
  loadIntoDraft(found, false);
  change({ step: found.board ? "board" : "cards", focus: "main h2" });
  toast(say("“{name}” is in your draft.", file), true);
}

export async function exportAs(suffix) {
  const { data, error } = await request("export", { draft: state.draft, suffix });
  if (error) return showError(say("The file can't be made"), error);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytesOf(data)], { type: "application/octet-stream" }));
  link.download = `${state.draft.name.trim() || say("Sobory")}${suffix}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function save(pick, replace = false) {
  const { draft } = state;
  const answer = await requestWithApproval("save", { draft, pick, replace }, say("Not saved"));
  if (!answer) return;
  if (answer.taken) {
    const title = say("Replace “{name}”?", answer);
    const text = say("The table has an edition with this name. To keep both, choose another.");
    if (await confirmDialog(title, text, say("Replace it"))) await save(pick, true);
    return;
  }
  change({ saved: fingerprint(draft) });
  toast(pick ? pickedText(answer.name) : say("“{name}” is saved.", answer));
}

export async function pickEdition(name) {
  if (await requestWithApproval("pick", { name }, say("Not picked"))) toast(pickedText(name));
}

export async function deleteEdition(name) {
  const text = say("Games that were started with it can still be finished.");
  if (!(await confirmDialog(say("Delete “{name}”?", { name }), text, say("Delete")))) return;
  if (!(await requestWithApproval("delete", { name }, say("Not deleted")))) return;
  if (state.draft.name === name) change({ saved: null });
  toast(say("“{name}” is deleted.", { name }));
}

const pickedText = (name) => say("The next game will use “{name}”.", { name: editionName(name) });

function loadIntoDraft(found, saved) {
  edit(found.board ? { ...found, board: withMargins(found.board) } : found);
  change({ card: null, review: null, saved: saved ? fingerprint(state.draft) : state.saved });
}

function mayReplaceDraft() {
  const text = say("Your draft has changes that are not saved.");
  return isSaved() || confirmDialog(say("Replace the draft?"), text, say("Drop the changes"));
}

/** Sends a change that a phone needs approved. Cancelling it takes the question off the table. */
async function requestWithApproval(route, body, failure) {
  const controller = new AbortController();
  if (isPhone) {
    const lines = [
      say(
        "The table's display is asking. Choose “Yes, allow it” with its buttons, and hold the middle one.",
      ),
    ];
    openDialog({ title: say("Answer on the table"), lines }).then(() => controller.abort());
  }
  const answer = await request(route, body, controller.signal);
  const givenUp = controller.signal.aborted;
  state.dialog?.close(null);
  await loadListing();
  if (answer.error && !givenUp) showError(failure, answer.error);
  return answer.error ? null : answer;
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}
