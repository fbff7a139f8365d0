// Copies of a list with one change. Older browsers lack the methods that make them.

export const replaced = (list, at, item) => spliced(list, at, 1, item);

export function spliced(list, at, count, ...items) {
  return [...list.slice(0, at), ...items, ...list.slice(at + count)];
}
