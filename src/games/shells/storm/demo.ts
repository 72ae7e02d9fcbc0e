/** A stage that plays itself through the real rules, for the benchmark and the README's film. Its beetle can't lose. */
import { Input, type Renderer, STEP, type World } from '../../../index.ts';
import type { SceneView } from '../../game.ts';
import { FIELD } from '../arena.ts';
import { BODY_STYLES } from './art.ts';
import { StormPicture } from './picture.ts';
import { PLANS, type Plan } from './plan.ts';
import { type StormAction, StormRules } from './rules.ts';
import { findTactic } from './tactics.ts';

/** It walks while it is further than this many units from where it wants to be. */
const NEAR_ENOUGH = 9;

export class StormDemo {
  readonly name = 'storm';
  readonly view = { x: 0, y: 0, ...FIELD };
  readonly styles = BODY_STYLES;
  readonly warmUpSteps = 0;
  readonly rules: StormRules;
  private readonly input = new Input<StormAction>({
    left: [],
    right: [],
    fire: [],
    well: [],
    first: [],
    second: [],
    third: [],
  });

  /** The stage's number is the plan's place among all of them. */
  constructor(plan: Plan, seed = 1) {
    this.rules = new StormRules({
      seed,
      field: FIELD,
      report: { event(): void {}, finish(): void {} },
      engine: {},
    });
    this.rules.begin(PLANS.indexOf(plan) + 1, plan);
  }

  get world(): World {
    return this.rules.world;
  }

  step(): void {
    const { rules, input } = this;
    const { x, fires } = findTactic(rules.stage);
    input.hold('left', x < rules.stage.beetle.x - NEAR_ENOUGH);
    input.hold('right', x > rules.stage.beetle.x + NEAR_ENOUGH);
    input.hold('fire', fires);
    rules.health.add(rules.health.most);
    rules.step(input.snapshot());
  }

  createView(renderer: Renderer): SceneView {
    const picture = new StormPicture(this.rules, renderer);
    return {
      draw: (alpha) => picture.draw(alpha, (this.rules.stage.steps + alpha) * STEP, false),
      dispose: () => picture.dispose(),
    };
  }

  dispose(): void {
    this.rules.dispose();
  }
}
