import earcut from 'earcut';

/** Rows of `[kind, points, radius, seams]` for `{ box: [x, y, width, height] }`, `{ capsule: [ax, ay, bx, by, radius] }` or a clockwise `{ polygon }`. */
function partsOf({ box, capsule, polygon }) {
  if (box) {
    const [x, y, width, height] = box;
    return [[0, [x, y, x + width, y, x + width, y + height, x, y + height], 0, 0]];
  }
  if (capsule) return [[1, [0, 1, 2, 3, 2, 3, 2, 3].map((k) => capsule[k]), capsule[4], 0]];
  const triangles = earcut(polygon);
  return Array.from({ length: triangles.length / 3 }, (_, t) => {
    const corners = [0, 1, 2, 2].map((k) => triangles[3 * t + k]);
    const isSeam = (k) => k !== 2 && corners[(k + 1) % 4] !== (corners[k] + 1) % (polygon.length / 2);
    const seams = corners.reduce((bits, _, k) => bits | (isSeam(k) << k), 0);
    return [2, corners.flatMap((k) => polygon.slice(2 * k, 2 * k + 2)), 0, seams];
  });
}

/** Rigid layer arrays from rows of `[x, y, angle, look, ...shapes]`. */
export function rigids(rows) {
  const [x, y, angle] = [0, 1, 2].map((index) => Float32Array.from(rows, (row) => row[index]));
  const look = Uint32Array.from(rows, (row) => row[3]);
  const parts = rows.flatMap((row, body) =>
    row
      .slice(4)
      .flatMap(partsOf)
      .map((part) => [...part, body]),
  );
  const column = (Kind, index) => Kind.from(parts.flatMap((part) => part[index]));
  const [kind, points, radius, seams, body] = [
    Uint8Array,
    Float32Array,
    Float32Array,
    Uint8Array,
    Int32Array,
  ].map(column);
  return {
    count: rows.length,
    x,
    y,
    angle,
    look,
    parts: { count: parts.length, version: 0, kind, points, radius, seams, body },
  };
}
