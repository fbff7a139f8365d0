// Works out where each cell lies in the window. A phone sees the board from its own seat.

export function layOut(board, seat) {
  const turns = board.facing[seat] ?? 0;
  const [right, bottom] = [board.width - 1, board.height - 1];
  const turn = ([x, y]) =>
    [
      [x, y],
      [y, right - x],
      [right - x, bottom - y],
      [bottom - y, x],
    ][turns];
  const spots = new Map(
    board.cells.map((each) => [each.cell, { ...each, ...spot(each.squares.map(turn)) }]),
  );
  const [width, height] = turns % 2 ? [board.height, board.width] : [board.width, board.height];
  return { width, height, spots, turns };
}

function spot(squares) {
  const [xs, ys] = [0, 1].map((axis) => squares.map((square) => square[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const whole = { x, y, across: Math.max(...xs) - x + 1, down: Math.max(...ys) - y + 1 };
  if (whole.across * whole.down === squares.length) return { ...whole, parts: [whole] };
  // An arch with a bend is drawn square by square, and its figure stands on the first.
  const parts = squares.map((square) => spot([square]));
  return { ...parts[0], parts };
}

export function placed({ x, y, across, down }) {
  return { "--x": x, "--y": y, "--across": across, "--down": down };
}

/** The direction from one cell to another: degrees clockwise from up, in steps of 45. */
export function bearing({ spots }, from, to) {
  const [start, end] = [from, to].map((cell) => spots.get(cell));
  const east = end.x + end.across / 2 - start.x - start.across / 2;
  const south = end.y + end.down / 2 - start.y - start.down / 2;
  return Math.round(Math.atan2(east, -south) / (Math.PI / 4)) * 45;
}
