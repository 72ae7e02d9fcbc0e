/**
 * The solver as a textbook would give it: objects, 64-bit numbers, real masses and impulses, and every pair
 * tested. It shares no code with the kernel, which is checked against it. Its only terrain is a floor.
 */
import { PlainLiquid } from './plain-liquid.ts';
import { dot, minus, plus } from './plain-vectors.ts';

const clamp = (value, limit) => Math.max(-limit, Math.min(value, limit));

export class PlainWorld {
  bodies = [];
  links = [];
  last = new Map();

  constructor({
    gravity = { x: 0, y: 0 },
    stepSeconds = 1 / 60,
    substeps = 4,
    floor = Infinity,
    ...material
  }) {
    const { friction = 0, rollingResistance = 0 } = material;
    Object.assign(this, { gravity, stepSeconds, substeps, material: { friction, rollingResistance } });
    const still = { v: { x: 0, y: 0 }, spin: 0, invMass: 0, invInertia: 0, radius: 0, restitution: 0 };
    this.ground = { ...still, ...this.material, at: { x: 0, y: floor } };
  }

  add({
    x,
    y,
    vx = 0,
    vy = 0,
    spin = 0,
    radius,
    mass = Math.PI * radius ** 2,
    restitution = 0,
    type,
    ...rest
  }) {
    const invMass = type === 'static' ? 0 : 1 / mass;
    const motion = { at: { x, y }, v: { x: vx, y: vy }, spin };
    this.bodies.push({
      ...this.material,
      ...rest,
      ...motion,
      invMass,
      invInertia: (2 * invMass) / radius ** 2,
      radius,
      restitution,
    });
  }

  link(first, second, { length, hertz = 0, dampingRatio = 0, rope = false }) {
    this.links.push({
      a: this.bodies[first],
      b: this.bodies[second],
      length,
      hertz,
      dampingRatio,
      rope,
      impulse: 0,
    });
  }

  findContacts() {
    const contacts = [];
    const touch = (key, a, b, normal, isLate = false) => {
      const restitution = Math.max(a.restitution, b.restitution);
      const { impulse = 0, tangent = 0, rolling = 0 } = this.last.get(key) ?? {};
      contacts.push({ key, a, b, normal, restitution, impulse, tangent, rolling, isLate, unfelt: 0 });
    };
    for (const [i, a] of this.bodies.entries()) {
      if (this.ground.at.y < Infinity) touch(`${i}`, a, this.ground, { x: 0, y: 1 });
      for (const [j, b] of this.bodies.slice(0, i).entries()) {
        // The normal is the line of centres when the two first touch, or pass closest, within this step.
        const [apart, v, radii] = [minus(b.at, a.at), minus(b.v, a.v), a.radius + b.radius];
        const [approach, outside] = [-dot(apart, v), dot(apart, apart) - radii ** 2];
        const when = (approach - Math.sqrt(Math.max(0, approach ** 2 - dot(v, v) * outside))) / dot(v, v);
        // Two that would bounce, and first touched within the last step, take the line of that moment.
        const isFree = a.restitution + b.restitution > 0 && !this.last.has(`${i} ${j}`);
        const isLate = isFree && approach > 0 && when < 0 && when > -this.stepSeconds;
        const line = plus(apart, v, isLate ? when : Math.min(Math.max(when || 0, 0), this.stepSeconds));
        const length = Math.hypot(line.x, line.y);
        if (length <= radii * 1.08 && !(a.liquid && b.liquid))
          touch(`${i} ${j}`, a, b, { x: line.x / length, y: line.y / length }, isLate);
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

    const rub = (contact, tangent, rolling) => {
      const { a, b, normal } = contact;
      apply({ a, b, normal: { x: -normal.y, y: normal.x } }, tangent);
      a.spin -= (tangent * a.radius + rolling) * a.invInertia;
      b.spin -= (tangent * b.radius - rolling) * b.invInertia;
    };
    /** Stops the rolling and then the slipping, as far as a normal impulse allows. `sum` has the impulses so far. */
    const resist = (contact, normalImpulse, sum = { tangent: 0, rolling: 0 }) => {
      const { a, b, normal } = contact;
      const arm =
        Math.max(a.rollingResistance, b.rollingResistance) * Math.min(a.radius, b.radius || Infinity);
      const rolling = clamp(
        sum.rolling - (b.spin - a.spin) / (a.invInertia + b.invInertia),
        arm * normalImpulse,
      );
      rub(contact, 0, rolling - sum.rolling);
      const slip =
        dot(minus(b.v, a.v), { x: -normal.y, y: normal.x }) - a.spin * a.radius - b.spin * b.radius;
      // A push on a disc's rim moves that three times as much as it would move its centre alone.
      const tangent = clamp(
        sum.tangent - (slip * massOf(contact)) / 3,
        Math.sqrt(a.friction * b.friction) * normalImpulse,
      );
      rub(contact, tangent - sum.tangent, 0);
      Object.assign(sum, { tangent, rolling });
    };

    const aim = (link) => {
      const apart = minus(link.b.at, link.a.at);
      const distance = Math.hypot(apart.x, apart.y);
      Object.assign(link, {
        normal: { x: apart.x / distance, y: apart.y / distance },
        stretch: distance - link.length,
      });
    };
    const pull = (link, useBias) => {
      const cycles = link.hertz === 0 ? 3 / 8 : Math.min(3 / 8, link.hertz * h);
      const isRigid = cycles > 1 / 8;
      if (!useBias && !isRigid) return;
      const [speed, mass, turn] = [speedOf(link), massOf(link), 2 * Math.PI * cycles];
      const damping = isRigid ? 4 + turn : 2 * link.dampingRatio;
      let change = -mass * speed;
      if (link.rope && isRigid && link.stretch < 0) change = -mass * (speed + link.stretch / h);
      else if (useBias)
        change =
          -(mass * turn * (damping * speed + (turn * link.stretch) / h) + link.impulse) /
          (1 + turn * damping);
      if (link.rope) change = Math.min(change, -link.impulse);
      link.impulse += change;
      apply(link, change);
      if (!useBias && speed * link.impulse > 0)
        link.impulse -=
          Math.sign(speed) * Math.min(0.2 * Math.abs(link.impulse), 10 * mass * Math.abs(speed));
    };

    // Two bodies feel only a little more overlap than their spring needs for its load.
    for (const contact of contacts) {
      const { a, b, restitution, isLate } = contact;
      if (b === this.ground || restitution === 1 || isLate) continue;
      const needed = contact.impulse / (massOf(contact) * omega * omega * h);
      const more = 0.3 * Math.min(1, 4 / this.substeps) * Math.min(a.radius, b.radius);
      contact.unfelt = Math.max(0, -gapOf(contact) - needed - Math.max(more, needed / 4));
    }

    const bounce = (contact) => {
      const [closing, gap, e] = [-speedOf(contact), gapOf(contact), contact.restitution];
      const mass = massOf(contact);
      const resting = restingSpeed + (3 * this.substeps * contact.impulse) / mass;
      if (e > 0 && closing > (e === 1 ? 0 : resting) && gap < closing * h) {
        const isPast = gap < 0 && (contact.impulse > 0 || -gap > closing * this.stepSeconds);
        const when = isPast ? 0 : gap / closing;
        // The velocity is that of the substep's middle. Against the floor, gravity changes it before the touch.
        const gained = contact.b === this.ground ? this.gravity.y * (when - h / 2) : 0;
        const impulse = (1 + e) * Math.max(closing + gained, 0) * mass;
        apply(contact, impulse);
        apply(contact, -impulse * when, 'at');
        resist(contact, impulse);
      }
      if (e === 1 && gap < 0) apply(contact, -0.2 * Math.min(gapOf(contact), 0) * mass, 'at');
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
      const lands = !useBias && change > (mass * restingSpeed) / 3 + 0.02 * contact.impulse;
      contact.impulse += change;
      apply(contact, change);
      if (lands) resist(contact, change);
      if (!useBias && speed > 0)
        contact.impulse = Math.max(0.8 * contact.impulse, contact.impulse - 10 * mass * speed);
    };

    const liquid = new PlainLiquid(this.bodies, this.stepSeconds, h);
    for (const link of this.links) aim(link);
    for (let substep = 0; substep < this.substeps; substep++) {
      liquid.accelerate();
      for (const body of this.bodies) if (body.invMass > 0) body.v = plus(body.v, this.gravity, h);
      for (const contact of contacts) bounce(contact);
      for (const each of [...this.links, ...contacts]) apply(each, each.impulse);
      for (const contact of contacts) rub(contact, contact.tangent, contact.rolling);
      for (const link of this.links) pull(link, true);
      for (const contact of contacts) solve(contact, true);
      for (const contact of contacts) resist(contact, contact.impulse, contact);
      for (const body of this.bodies) body.at = plus(body.at, body.v, h);
      for (const link of this.links) aim(link);
      for (const link of this.links) pull(link, false);
      for (const contact of contacts) solve(contact, false);
    }
    this.last = new Map(
      contacts.filter(({ impulse }) => impulse > 0).map((contact) => [contact.key, contact]),
    );
  }
}
