/** A run of Centipede: the ordinary level, the swarm that can replace it, and the result. */
import { type InputSnapshot, Random, World } from '../../index.ts';
import type { Report, Rules, Setup } from '../game.ts';
import { Level, type LevelEvent } from './level.ts';
import { capacityOf, ordinaryPlan, type Plan, SWARM_BODIES, swarmPlan } from './plan.ts';

export type CentipedeAction = 'left' | 'right' | 'up' | 'down' | 'fire' | 'swarm';
export type CentipedeEvent = LevelEvent | 'march' | 'swarm' | 'won' | 'lost';

/** Steps between the last blow and the result, to see the sparks fly. */
export const AFTERMATH_STEPS = 45;
/** The pitches of the march, a falling bass line, and the steps between its notes. */
const MARCH = [1, 0.89, 0.79, 0.75];
const BEAT_STEPS = 18;

export class CentipedeRules implements Rules<CentipedeAction> {
  level: Level;
  readonly world: World;
  private stepsOver = 0;
  private readonly swarm: Plan;
  private readonly random: Random;
  private readonly report: Report<CentipedeEvent>;

  /** The world has room for the swarm from the start, so that F needn't wait for threads. */
  static async create(setup: Setup<CentipedeEvent>): Promise<CentipedeRules> {
    const swarm = swarmPlan(setup.field, SWARM_BODIES);
    const world = await World.create({ capacity: capacityOf(swarm), restitution: 0, ...setup.engine });
    return new CentipedeRules(setup, world, swarm);
  }

  private constructor({ seed, report, field }: Setup<CentipedeEvent>, world: World, swarm: Plan) {
    this.world = world;
    this.swarm = swarm;
    this.report = report;
    this.random = new Random(seed);
    this.level = new Level(world, ordinaryPlan(field), this.random, report);
  }

  get idle(): boolean {
    return this.level.over;
  }

  get points(): number | undefined {
    return this.level.plan.swarm ? undefined : this.level.score;
  }

  step(input: InputSnapshot<CentipedeAction>): void {
    if (input.pressed('swarm') && !this.level.over) {
      this.level = new Level(this.world, this.swarm, this.random, this.report);
      this.report.event('swarm');
    }
    const { level } = this;
    level.step(input);
    if (!level.over) this.march();
    else if (++this.stepsOver === AFTERMATH_STEPS) this.finish();
  }

  dispose(): void {
    this.world.dispose();
  }

  private march(): void {
    const { steps } = this.level;
    if (steps % BEAT_STEPS === 0) this.report.event('march', MARCH[(steps / BEAT_STEPS) % MARCH.length]);
  }

  private finish(): void {
    const { score, lives, segments, plan } = this.level;
    const won = lives > 0;
    const total = plan.segments.toLocaleString('en');
    this.report.event(won ? 'won' : 'lost');
    this.report.finish({
      title: won ? 'You win!' : 'Game over',
      detail: won
        ? `${total} segments shot, ${lives} ${lives === 1 ? 'life' : 'lives'} left.`
        : `${(plan.segments - segments.alive).toLocaleString('en')} of ${total} segments shot.`,
      score,
      ranked: !plan.swarm,
    });
  }
}
