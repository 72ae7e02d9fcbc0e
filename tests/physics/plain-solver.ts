/**
 * The solver as a textbook would give it: objects, 64-bit numbers, real masses and impulses, and every pair
 * tested. It shares no code with the kernel, which is checked against it. Its only terrain is a floor.
 */

const dot = (a, b) => a.x * b.x + a.y * b.y;
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });
const plus = (a, b, scale) => ({ x: a.x + b.x * scale, y: a.y + b.y * scale });

export class PlainWorld {
  bodies = [];
  impulses = new Map();

  constructor({ gravity = { x: 0, y: 0 }, stepSeconds = 1 / 60, substeps = 4, floor = Infinity }) {
    Object.assign(this, { gravity, stepSeconds, substeps });
    this.ground = { at: { x: 0, y: floor }, v: { x: 0, y: 0 }, invMass: 0, radius: 0, restitution: 0 };
  }

  add({ x, y, vx = 0, vy = 0, radius, mass = Math.PI * radius ** 2, restitution }) {
    this.bodies.push({ at: { x, y }, v: { x: vx, y: vy }, invMass: 1 / mass, radius, restitution });
  }

  findContacts() {
    const contacts = [];
    const touch = (key, a, b, normal) => {
      const restitution = Math.max(a.restitution, b.restitution);
      contacts.push({ key, a, b, normal, restitution, impulse: this.impulses.get(key) ?? 0, unfelt: 0 });
    };
    for (const [i, a] of this.bodies.entries()) {
      if (this.ground.at.y < Infinity) touch(`${i}`, a, this.ground, { x: 0, y: 1 });
      for (const [j, b] of this.bodies.slice(0, i).entries()) {
        // The normal is the line of centres when the two first touch, or pass closest, within this step.
        const [apart, v, radii] = [minus(b.at, a.at), minus(b.v, a.v), a.radius + b.radius];
        const [approach, outside] = [-dot(apart, v), dot(apart, apart) - radii ** 2];
        const when = (approach - Math.sqrt(Math.max(0, approach ** 2 - dot(v, v) * outside))) / dot(v, v);
        const line = plus(apart, v, outside > 0 ? Math.min(Math.max(when || 0, 0), this.stepSeconds) : 0);
        const length = Math.hypot(line.x, line.y);
        if (length <= radii * 1.08) touch(`${i} ${j}`, a, b, { x: line.x / length, y: line.y / length });
      }
    }
    return contacts;
  }

  step() {
    const h = this.stepSeconds / this.substeps;
    const restingSpeed = 3 * Math.hypot(this.gravity.x, this.gravity.y) * this.stepSeconds;
    const omega = (2 * Math.PI * 0.1875) / h;
    const softness = h * omega * (20 + h * omega);
    const contacts = this.findContacts();
    const speedOf = ({ a, b, normal }) => dot(minus(b.v, a.v), normal);
    const gapOf = ({ a, b, normal, unfelt }) => dot(minus(b.at, a.at), normal) - a.radius - b.radius + unfelt;
    const massOf = ({ a, b }) => 1 / (a.invMass + b.invMass);
    const apply = ({ a, b, normal }, impulse, to = 'v') => {
      a[to] = plus(a[to], normal, -impulse * a.invMass);
      b[to] = plus(b[to], normal, impulse * b.invMass);
    };

    // Two bodies feel at most 0.3 radii more overlap than their spring needs for its load.
    for (const contact of contacts.filter(({ b, restitution }) => b !== this.ground && restitution < 1)) {
      const needed = contact.impulse / (massOf(contact) * omega * omega * h);
      contact.unfelt = Math.max(
        0,
        -gapOf(contact) - needed - 0.3 * Math.min(contact.a.radius, contact.b.radius),
      );
    }

    const bounce = (contact) => {
      const [closing, gap, e] = [-speedOf(contact), gapOf(contact), contact.restitution];
      if (contact.impulse > 0 || e === 0) return;
      const strikes = closing > (e === 1 ? 0 : restingSpeed) && gap < closing * h;
      // The velocity is that of the substep's middle. Against the floor, gravity changes it before the touch.
      const gained = contact.b === this.ground ? this.gravity.y * (Math.max(gap, 0) / closing - h / 2) : 0;
      if (strikes) apply(contact, (1 + e) * Math.max(closing + gained, 0) * massOf(contact));
      if (strikes && gap >= 0) apply(contact, -(1 + e) * gap * massOf(contact), 'at');
      if (e === 1 && gap < 0) apply(contact, -0.2 * gap * massOf(contact), 'at');
    };
    const solve = (contact, useBias) => {
      if (contact.impulse === 0 && (!useBias || contact.restitution === 1)) return;
      const [speed, gap, mass] = [speedOf(contact), gapOf(contact), massOf(contact)];
      let change = -mass * speed;
      if (gap > 0) change = -mass * (speed + gap / h);
      else if (useBias) {
        const bias = (gap * omega) / (20 + h * omega);
        change = -(mass * softness * (speed + bias) + contact.impulse) / (1 + softness);
      }
      change = Math.max(change, -contact.impulse);
      contact.impulse += change;
      apply(contact, change);
      if (!useBias && speed > 0)
        contact.impulse = Math.max(0.8 * contact.impulse, contact.impulse - 10 * mass * speed);
    };

    for (let substep = 0; substep < this.substeps; substep++) {
      for (const body of this.bodies) body.v = plus(body.v, this.gravity, h);
      for (const contact of contacts) bounce(contact);
      for (const contact of contacts) apply(contact, contact.impulse);
      for (const contact of contacts) solve(contact, true);
      for (const body of this.bodies) body.at = plus(body.at, body.v, h);
      for (const contact of contacts) solve(contact, false);
    }
    this.impulses = new Map(contacts.map(({ key, impulse }) => [key, impulse]));
  }
}
