/** One run of Storm: stage after stage, with an upgrade between each two, until the beetle has no heart left. */
import { type InputSnapshot, type Press, Random, type World } from '../../../index.ts';
import type { Report, Rules, Setup } from '../../game.ts';
import { flatLand } from '../arena.ts';
import { Chain } from '../chain.ts';
import { News, type ShellsEvent } from '../news.ts';
import { CRASH_STEPS } from '../rules.ts';
import type { Well } from '../well.ts';
import { HEART, Health } from './health.ts';
import { drawRoute, GOALS, type Plan } from './plan.ts';
import { describeStorm, type Passage, seedOfDay } from './share.ts';
import { type Journey, STAGE_STEPS, Stage } from './stage.ts';
import { drawOffer, noUpgrades, type Upgrade } from './upgrades.ts';

export const PICKS = ['first', 'second', 'third'] as const;
export type StormAction = 'left' | 'right' | 'fire' | 'well' | (typeof PICKS)[number];

/** Points for a goal, times the stage's number. */
export const GOAL_POINTS = 5000;
/** Steps in which a new choice ignores presses, which were meant for the stage. */
export const DEAF_STEPS = 45;
/** These take the upgrade that is marked. Space doesn't, as it may still be being tapped. */
const TAKE_CODES = ['Enter', 'NumpadEnter', 'PadA'];

export class StormRules implements Rules<StormAction>, Journey {
  readonly mode = 'storm';
  /** The date of a daily storm. */
  readonly day: string | undefined;
  readonly land;
  readonly simd: boolean | undefined;
  readonly news: News;
  readonly chain = new Chain();
  readonly health = new Health();
  readonly levels = noUpgrades();
  readonly route: (number: number) => Plan;
  readonly passages: Passage[] = [];
  stage: Stage;
  screen: 'stage' | 'choice' | 'crash' = 'stage';
  /** Steps since that screen began. */
  screenSteps = 0;
  /** The upgrades to choose from, and the one that is marked. */
  offer: readonly Upgrade[] = [];
  marked = 1;
  /** Goals missed in a row, which is the hearts that the last one cost. So dodging alone gets nobody far. */
  misses = 0;
  private isPaid = false;
  private readonly random: Random;
  private readonly report: Report<ShellsEvent>;

  /** A `day` takes the place of the seed. */
  constructor({ seed, field, report, engine }: Setup<ShellsEvent>, day?: string) {
    this.day = day;
    this.land = flatLand(field);
    this.simd = engine.simd;
    this.report = report;
    this.news = new News(report);
    this.random = new Random(day === undefined ? seed : seedOfDay(day));
    this.route = drawRoute(this.random);
    this.stage = new Stage(this, this.route(1), 1, this.random.int(2 ** 32));
  }

  get world(): World {
    return this.stage.world;
  }

  get well(): Well {
    return this.stage.well;
  }

  get idle(): boolean {
    return this.screen !== 'stage';
  }

  get points(): number {
    return this.chain.score;
  }

  get score(): number {
    return this.chain.score;
  }

  step(input: InputSnapshot<StormAction>): void {
    this.screenSteps++;
    if (this.screen === 'stage') {
      this.play(input);
      return;
    }
    this.stage.steer(0, false, false);
    this.stage.step(false);
    if (this.screen === 'crash' && this.screenSteps === CRASH_STEPS) this.finish();
    for (let i = 0; i < input.presses.length; i++)
      if (this.screen === 'choice' && this.screenSteps > DEAF_STEPS) this.choose(input.presses[i]);
  }

  /** Leaves the present stage for stage `number`. */
  begin(number: number, plan: Plan = this.route(number)): void {
    const { charge } = this.well;
    this.world.dispose();
    this.stage = new Stage(this, plan, number, this.random.int(2 ** 32));
    this.well.charge = charge;
    this.health.bubbles = this.levels.umbrella;
    this.isPaid = false;
    this.show('stage');
  }

  take(upgrade: Upgrade): void {
    this.levels[upgrade]++;
    if (upgrade === 'well') this.well.charge = 1;
    if (upgrade !== 'heart') return;
    this.health.most += HEART;
    this.health.add(HEART);
  }

  dispose(): void {
    this.world.dispose();
  }

  private play(input: InputSnapshot<StormAction>): void {
    const { stage, health, news } = this;
    const { beetle } = stage;
    if (stage.steps === 0) news.post('stage', beetle.x, beetle.y);
    const direction = Number(input.held('right')) - Number(input.held('left'));
    stage.steer(direction, input.held('fire'), input.pressed('well'));
    health.step();
    const { progress, multiplier } = stage;
    stage.step(true);
    this.chain.score += (stage.progress - progress) * GOALS[stage.plan.fields[0]].worth * multiplier;
    if (stage.met && !this.isPaid) {
      this.isPaid = true;
      this.chain.score += GOAL_POINTS * stage.number;
      news.post('goal', beetle.x, beetle.y);
    }
    if (health.pips === 0 || stage.steps === STAGE_STEPS) this.endStage();
  }

  private endStage(): void {
    const { stage, health, news } = this;
    const { met, plan, beetle } = stage;
    this.passages.push({ plan, met });
    health.dazed = 0;
    this.misses = met ? 0 : this.misses + 1;
    if (health.pips > 0) health.add(met ? HEART : -HEART * this.misses);
    this.offer = drawOffer(this.random);
    this.marked = 1;
    this.show(health.pips > 0 ? 'choice' : 'crash');
    news.post(health.pips === 0 ? 'crash' : met ? 'goal' : 'missed', beetle.x, beetle.y);
  }

  private choose({ action, code }: Press<StormAction>): void {
    if (action === 'left') this.marked = Math.max(this.marked - 1, 0);
    if (action === 'right') this.marked = Math.min(this.marked + 1, PICKS.length - 1);
    const pick = TAKE_CODES.includes(code) ? this.marked : (PICKS as readonly unknown[]).indexOf(action);
    if (pick < 0) return;
    this.take(this.offer[pick]);
    this.begin(this.stage.number + 1);
    this.news.post('upgrade', this.stage.beetle.x, this.stage.beetle.y);
  }

  private show(screen: StormRules['screen']): void {
    this.screen = screen;
    this.screenSteps = 0;
  }

  private finish(): void {
    const { day, score, passages, stage } = this;
    this.report.finish({
      title: 'Storm over',
      detail: `You reached stage ${stage.number}, ${stage.plan.name}`,
      score,
      ranked: true,
      share: describeStorm(day, score, passages),
    });
  }
}
