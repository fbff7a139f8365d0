// What this browser keeps between visits: its id, its seat and the table's secret.

/** With storage forbidden, these last until the page is reloaded. */
const unsaved = new Map();

export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** The random id by which this browser holds its seat. */
export function phoneId() {
  if (!recall("phone")) {
    const parts = [...crypto.getRandomValues(new Uint32Array(4))];
    remember("phone", parts.map((part) => part.toString(16).padStart(8, "0")).join(""));
  }
  return recall("phone");
}
