// A board as rows of symbols, with a margin all round for the arches.

export const NO_CELL = "-";
export const PLACES = { ".": "land", P: "prince", E: "bishop", F: "fair", A: "artel", c: "street" };
export const ARCHES = { R: "red", B: "blue", G: "green", Y: "yellow" };

const transposed = (rows) => [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(""));
const isInland = (row) => [...row].some((symbol) => symbol in PLACES);

/** Restores the margin that a saved board has lost on each side with no arch. */
export function withMargins(board) {
  const padded = (rows) => {
    const margin = (edge) => (isInland(edge) ? [NO_CELL.repeat(edge.length)] : []);
    return [...margin(rows[0]), ...rows, ...margin(rows[rows.length - 1])];
  };
  return transposed(padded(transposed(padded(board))));
}

export function painted(rows, [x, y], symbol) {
  return rows.map((row, at) => (at === y ? row.slice(0, x) + symbol + row.slice(x + 1) : row));
}

export const size = (rows) => ({ columns: rows[0].length - 2, rows: rows.length - 2 });

export const withColumns = (rows, wanted) => transposed(withRows(transposed(rows), wanted));

/** Adds or removes rows just inside the margin, on alternate sides, to keep the city central. */
export function withRows(board, wanted) {
  const rows = [...board];
  while (rows.length - 2 > wanted) rows.splice(rows.length % 2 ? -2 : 1, 1);
  while (rows.length - 2 < wanted) {
    const [at, beside] = rows.length % 2 ? [1, rows[1]] : [-1, rows[rows.length - 2]];
    rows.splice(at, 0, [...beside].map((symbol) => (symbol in PLACES ? "." : NO_CELL)).join(""));
  }
  return rows;
}

/** Returns a function that names a square as in chess, from the bottom left of the land. */
export function cellNamer(rows) {
  const left = transposed(rows).findIndex(isInland);
  const bottom = rows.map(isInland).lastIndexOf(true);
  return (x, y) =>
    rows[y][x] in PLACES
      ? `${String.fromCharCode(97 + Math.min(x - left, 25))}${bottom - y + 1}`
      : "";
}
