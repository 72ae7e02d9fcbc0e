/** The plain solver's liquid, for one step: smoothed particle hydrodynamics over every pair, away from all else. */
import { dot, minus, plus } from './plain-vectors.ts';

const ZERO = { x: 0, y: 0 };
const sum = (terms) => terms.reduce((total, each) => total + each, 0);
const sumOf = (vectors) => vectors.reduce((total, each) => plus(total, each, 1), ZERO);

export class PlainLiquid {
  constructor(bodies, stepSeconds, h) {
    this.h = h;
    this.stepSeconds = stepSeconds;
    this.particles = bodies.filter(({ liquid }) => liquid);
    for (const a of this.particles) {
      a.memory ??= { error: 0, slow: 0, owed: ZERO };
      a.drag = ((2.4 + 897.6 * (a.viscosity ?? 0) ** 2) * h) / a.invMass;
      // Each seems to be a hair away from where it is, by a hash of its index.
      const hash = Math.imul(bodies.indexOf(a), 0x2c1b3c6d);
      a.shift = plus(ZERO, { x: hash >> 16, y: (hash << 16) >> 16 }, a.radius / 2 ** 23);
      a.neighbours = this.particles.filter((b) => {
        const [apart, v] = [minus(b.at, a.at), minus(b.v, a.v)];
        const closest = plus(apart, v, Math.min(Math.max(-dot(apart, v) / dot(v, v) || 0, 0), stepSeconds));
        return b !== a && Math.hypot(closest.x, closest.y) <= 1.8 * (a.radius + b.radius);
      });
    }
  }

  /** One substep of viscosity and pressure. */
  accelerate() {
    const { particles } = this;
    const pairs = particles.map((a) => a.neighbours.map((b) => measure(a, b)));
    const changes = particles.map((a, k) => this.respond(a, pairs[k]));
    for (const [k, a] of particles.entries()) {
      const push = sumOf(
        pairs[k].map(({ b, apart, slope }) => plus(ZERO, apart, slope * (a.pressure + b.pressure))),
      );
      a.v = plus(plus(a.v, changes[k], 1), push, -a.invMass);
    }
  }

  /** Sets a particle's pressure, and returns what viscosity does to its velocity. */
  respond(a, pairs) {
    const { h } = this;
    const { memory } = a;
    const density = sum(pairs.map(({ weight }) => weight));
    const growth = -h * sum(pairs.map(({ slope, apart, v }) => slope * dot(apart, v)));
    const crowding = Math.max(1, density / 1.15) ** 2;
    const spare = Math.max(growth, 0) * Math.min(1, ((4 * h) / this.stepSeconds) ** 2);
    const followed = memory.error + 0.5 * h * crowding + growth + spare;
    memory.error = Math.max(0, Math.min(followed, density - 0.853));
    memory.slow += ((memory.error - memory.slow) * h) / (h + 0.2);
    const felt = Math.max(
      0,
      memory.error + 0.4 * Math.min(Math.max(growth, 0), memory.error) - 0.25 * memory.slow,
    );
    const meanInvMass = sum(pairs.map(({ b, weight }) => weight * b.invMass)) / density || 0;
    a.pressure = ((felt / crowding) * 2.8 * a.radius ** 2) / h / (a.invMass + meanInvMass);

    const share = Math.min(1, 0.25 / (a.drag * a.invMass * density));
    const drag = sumOf(pairs.map(({ b, v, weight }) => plus(ZERO, v, weight * Math.min(a.drag, b.drag))));
    const change = plus(memory.owed, drag, a.invMass * share);
    memory.owed = plus(ZERO, change, 1 - share);
    return change;
  }
}

/** Wendland's function of two particles' distance, less its fringe, and its steepness over that distance. */
function measure(a, b) {
  const apart = minus(plus(b.at, b.shift, 1), plus(a.at, a.shift, 1));
  const reach = 8 / (1 / a.radius + 1 / b.radius);
  const q = Math.min(1, Math.hypot(apart.x, apart.y) / reach);
  const cube = Math.max(0, (1 - q) ** 3 - 0.001);
  return {
    b,
    apart,
    v: minus(b.v, a.v),
    weight: cube * (1 - q) * (1 + 4 * q),
    slope: (20 * cube) / reach ** 2,
  };
}
