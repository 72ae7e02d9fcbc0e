/** Discs in empty space, moved from one impact to the next in 64 bits. It shares no code with the engine. */
export function playOut(given, restitution, seconds) {
  const discs = given.map((disc) => ({ vx: 0, vy: 0, mass: disc.radius ** 2, ...disc }));
  for (let left = seconds; left > 0; ) {
    let [wait, pair] = [left, undefined];
    for (const [k, a] of discs.entries()) {
      for (const b of discs.slice(0, k)) {
        const [x, y, vx, vy] = [b.x - a.x, b.y - a.y, b.vx - a.vx, b.vy - a.vy];
        const [approach, speed2] = [-(x * vx + y * vy), vx * vx + vy * vy];
        const root = Math.sqrt(approach ** 2 - speed2 * (x * x + y * y - (a.radius + b.radius) ** 2));
        const when = Math.max(0, (approach - root) / speed2);
        if (approach > 1e-9 && when < wait) [wait, pair] = [when, [a, b]];
      }
    }
    for (const disc of discs) Object.assign(disc, { x: disc.x + disc.vx * wait, y: disc.y + disc.vy * wait });
    left -= wait;
    if (!pair) break;
    const [a, b] = pair;
    const [nx, ny] = [b.x - a.x, b.y - a.y].map((part) => part / (a.radius + b.radius));
    const impulse =
      ((1 + restitution) * ((a.vx - b.vx) * nx + (a.vy - b.vy) * ny)) / (1 / a.mass + 1 / b.mass);
    Object.assign(a, { vx: a.vx - (impulse * nx) / a.mass, vy: a.vy - (impulse * ny) / a.mass });
    Object.assign(b, { vx: b.vx + (impulse * nx) / b.mass, vy: b.vy + (impulse * ny) / b.mass });
  }
  return discs;
}
