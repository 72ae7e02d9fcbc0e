/** The rules: run, jump, swim and blast your way to every gem. */
import { type Vector, World } from 'shellstorm';
import { BOMB, buildLevel, HEIGHT, LIFT, PLATFORM, PLAYER, ROCK, START, WATER, WIDTH } from './level.ts';

/** Styles, by their places in the layer. The water has the first. */
const [BOMB_LOOK, LEFT_LOOK, RIGHT_LOOK] = [1, 2, 3];
/** Speeds, and the most that running changes the player's in a step. */
const [RUN, JUMP, SWIM, THROW, GRIP] = [190, 460, 230, 460, 28];
export const [RADIUS, BLAST] = [12, 46];
const [RELOAD_STEPS, LIFT_STEPS] = [18, 600];
/** How far below a standing player the ground may fall away in a step, and still hold them. */
const CLING = 8;

export interface Controls {
  /** −1, 0 or 1. */
  run: number;
  jump: boolean;
  /** The way to throw a bomb, of any length. */
  aim?: Vector;
}

export class Mine {
  readonly world = new World({
    width: WIDTH,
    height: HEIGHT,
    open: ['top'],
    gravity: { x: 0, y: 1000 },
    restitution: 0,
  });
  readonly player = this.world.add({
    ...START,
    radius: RADIUS,
    category: PLAYER,
    look: RIGHT_LOOK,
  });
  readonly me = this.world.get(this.player);
  facing = 1;
  stands = false;
  /** The gems that are still to find, each by the id of its sensor. */
  readonly gems: Map<number, Vector>;
  /** The clock runs from the first move to the last gem. */
  seconds = 0;
  private readonly rock: number;
  private readonly lift: number;
  private readonly onBlast: (x: number, y: number) => void;
  private readonly found: number[] = [];
  private steps = 0;
  private reload = 0;

  constructor(onBlast: (x: number, y: number) => void) {
    const { rock, lift, gems } = buildLevel(this.world);
    [this.rock, this.lift, this.gems, this.onBlast] = [rock, lift, gems, onBlast];
  }

  step({ run, jump, aim }: Controls): void {
    const { world, player, me } = this;
    const depth = (1 + Math.cos((2 * Math.PI * ++this.steps) / LIFT_STEPS)) / 2;
    // The lift moves first, so that the player reads its coming velocity.
    world.moveTerrainTo(this.lift, LIFT.x, LIFT.top + depth * (LIFT.bottom - LIFT.top));
    this.move(run, jump);
    if (this.reload-- <= 0 && aim) this.throwBomb(aim);
    world.step();

    // Only gems and bombs report their contacts.
    const { count, a } = world.contacts;
    for (let k = 0; k < count; k++) {
      if (this.gems.delete(a[k])) world.remove(a[k]);
      else if (world.has(a[k])) this.explode(a[k]);
    }
    world.get(player, me);
    if (this.gems.size > 0 && (this.seconds > 0 || run || jump || aim)) this.seconds += world.stepSeconds;
  }

  /** A short cast finds the ground. A player who stands takes its velocity, and closes any gap to it. */
  private move(run: number, jump: boolean): void {
    const { world, player, me } = this;
    const hit = world.castCircle(me.x, me.y, me.x, me.y + (this.stands ? CLING : 1), RADIUS, ROCK | PLATFORM);
    const ground = hit && hit.normalY < -0.6 ? world.get(hit.id) : undefined;
    this.stands = ground !== undefined && (this.stands || me.vy >= ground.vy - 1);
    let { vy } = me;
    if (hit && ground && this.stands) vy = jump ? -JUMP : ground.vy + (hit.y - me.y) / world.stepSeconds;
    else if (jump && world.queryCircle(me.x, me.y, RADIUS + 3, this.found, WATER) > 3)
      vy = Math.min(vy, -SWIM);
    this.stands &&= !jump;
    // Gravity would ease a player who has no friction down every slope.
    world.setGravityScale(player, this.stands ? 0 : 1);
    world.setVelocity(player, me.vx + Math.max(-GRIP, Math.min(run * RUN - me.vx, GRIP)), vy);
    this.facing = run || this.facing;
    world.setLook(player, this.facing < 0 ? LEFT_LOOK : RIGHT_LOOK);
  }

  private throwBomb(aim: Vector): void {
    const { x, y } = this.me;
    const scale = THROW / (Math.hypot(aim.x, aim.y) || 1);
    const [vx, vy] = [aim.x * scale, aim.y * scale];
    this.world.add({
      x,
      y,
      vx,
      vy,
      radius: 7,
      spin: 9,
      gravityScale: 0.4,
      category: BOMB,
      mask: ROCK,
      events: true,
      look: BOMB_LOOK,
    });
    this.reload = RELOAD_STEPS;
  }

  /** A bomb goes off as it meets rock or a wall. It hurts nobody, but throws the player and the water. */
  private explode(bomb: number): void {
    const { world } = this;
    const { x, y } = world.get(bomb);
    world.remove(bomb);
    world.carve(this.rock, x, y, BLAST);
    world.attract(x, y, 1.4 * BLAST, -16_000);
    this.stands &&= Math.hypot(x - this.me.x, y - this.me.y) > 1.4 * BLAST;
    this.onBlast(x, y);
  }
}
