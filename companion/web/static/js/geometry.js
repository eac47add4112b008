// From a game's grid to the camera's picture.

const STICKINESS = 12; // degrees past the halfway mark before a drawing turns, so that it doesn't flip to and fro

const turned = new Map();

/** `grid` is a homography, row by row. */
export function project(grid, [x, y]) {
  const [a, b, c, d, e, f, g, h, i] = grid;
  const depth = g * x + h * y + i;
  return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
}

export const lastTurn = (name) => turned.get(name) ?? 0;

/** The quarter turn, in degrees, that lays the drawing called `name` the way its pieces lie in the picture. */
export function turnLikePicture(name, grid, [x, y]) {
  const before = lastTurn(name);
  if (!grid) return before;
  const [here, right, below] = [
    [x, y],
    [x + 1, y],
    [x, y + 1],
  ].map((point) => project(grid, point));
  // Both axes vote, since a slanting camera shortens one of them.
  const across = right[0] - here[0] + (below[1] - here[1]);
  const down = right[1] - here[1] - (below[0] - here[0]);
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  const apart = Math.abs(((degrees - before + 540) % 360) - 180);
  if (apart > 45 + STICKINESS) turned.set(name, (Math.round(degrees / 90) * 90 + 360) % 360);
  return lastTurn(name);
}

/** A stick's two ends, or a cell's four corners. */
export function outlineOf(place, size = 1) {
  if (place.length === 4) return [place.slice(0, 2), place.slice(2)];
  const [[x, y], half] = [place, size / 2];
  return [
    [x - half, y - half],
    [x + half, y - half],
    [x + half, y + half],
    [x - half, y + half],
  ];
}

export const middleOf = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
