export const dot = (a, b) => a.x * b.x + a.y * b.y;
export const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });
export const plus = (a, b, scale) => ({ x: a.x + b.x * scale, y: a.y + b.y * scale });
