/** A run of Centipede: the ordinary level or Endless, the swarm that can replace either, and the result. */
import { type InputSnapshot, Random, World } from '../../index.ts';
import type { Report, Rules, Setup, Size } from '../game.ts';
import { Level, type LevelEvent } from './level.ts';
import { capacityOf, fightPlan, ordinaryPlan, type Plan } from './plan.ts';

export type CentipedeAction = 'left' | 'right' | 'up' | 'down' | 'fire' | 'swarm' | 'endless' | 'leave';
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
  private readonly field: Size;
  private readonly random: Random;
  private readonly report: Report<CentipedeEvent>;

  /** The world has room for the swarm from the start, so that F needn't wait for threads. */
  static async create(setup: Setup<CentipedeEvent>): Promise<CentipedeRules> {
    const capacity = capacityOf(fightPlan(setup.field));
    const world = await World.create({ capacity, restitution: 0, ...setup.engine });
    return new CentipedeRules(setup, world);
  }

  private constructor({ seed, report, field }: Setup<CentipedeEvent>, world: World) {
    this.world = world;
    this.field = field;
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

  get score(): number {
    return this.level.score;
  }

  get mode(): string | undefined {
    return this.level.plan.endless ? 'endless' : undefined;
  }

  step(input: InputSnapshot<CentipedeAction>): void {
    if (!this.level.over) this.choose(input);
    const { level } = this;
    level.step(input);
    if (!level.over) this.march();
    else if (++this.stepsOver === AFTERMATH_STEPS) this.finish();
  }

  dispose(): void {
    this.world.dispose();
  }

  /** Endless is a choice of the start screen, so it counts only before the first step. */
  private choose(input: InputSnapshot<CentipedeAction>): void {
    const { field, level } = this;
    if (input.pressed('swarm')) {
      this.begin(fightPlan(field));
      this.report.event('swarm');
    } else if (input.pressed('endless') && level.steps === 0) this.begin(ordinaryPlan(field, true));
    else if (input.pressed('leave') && level.plan.swarm) this.begin(ordinaryPlan(field));
  }

  private begin(plan: Plan): void {
    this.level = new Level(this.world, plan, this.random, this.report);
  }

  private march(): void {
    const { steps } = this.level;
    if (steps % BEAT_STEPS === 0) this.report.event('march', MARCH[(steps / BEAT_STEPS) % MARCH.length]);
  }

  private finish(): void {
    const { score, lives, plan } = this.level;
    const won = lives > 0;
    this.report.event(won ? 'won' : 'lost');
    this.report.finish({
      title: won ? 'You win!' : 'Game over',
      detail: describe(this.level),
      score,
      ranked: !plan.swarm,
    });
  }
}

function describe({ lives, segments, plan, waves }: Level): string {
  const total = plan.segments.toLocaleString('en');
  if (waves) return `You reached wave ${waves.number}.`;
  if (lives > 0) return `${total} segments shot, ${lives} ${lives === 1 ? 'life' : 'lives'} left.`;
  return `${(plan.segments - segments.alive).toLocaleString('en')} of ${total} segments shot.`;
}
