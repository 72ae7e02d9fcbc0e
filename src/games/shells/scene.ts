/**
 * The stress scene `chain`: a flood, through the game's own rules. It piles up, the beetle fires once, and the
 * chain sweeps the field. Then a new flood pours in, and so on for ever.
 */

import { Input, type Renderer, STEP, type World } from '../../index.ts';
import type { SceneSetup, SceneView } from '../game.ts';
import { FIELD } from './arena.ts';
import type { Flood } from './flood.ts';
import { FLOOD_STYLES } from './palette.ts';
import { Picture } from './picture.ts';
import { createShellsRules, maxBodiesFor, type ShellsAction, type ShellsRules } from './rules.ts';

const COUNT = 50_000;
/** Steps before the shot. The first flood is stacked in place and need only settle; later ones must fall. */
const SETTLE_STEPS = 240;
const POUR_STEPS = 540;

const UNHEARD = { event(): void {}, finish(): void {} };

class ChainScene {
  readonly name = 'chain';
  readonly world: World;
  readonly view = { x: 0, y: 0, ...FIELD };
  readonly styles = FLOOD_STYLES;
  /** The shot is fired in the step after these. */
  readonly warmUpSteps = SETTLE_STEPS;
  readonly rules: ShellsRules;
  private readonly flood: Flood;
  private readonly shells: number;
  private readonly input = new Input<ShellsAction>({
    left: [],
    right: [],
    fire: [],
    well: [],
    flood: [],
    smaller: [],
    larger: [],
    quit: [],
  });
  private steps = 0;
  private shotAt = SETTLE_STEPS;

  /** The beetle is one of the `count` bodies. */
  constructor(rules: ShellsRules, count: number) {
    this.rules = rules;
    this.world = rules.world;
    this.shells = count - 1;
    this.flood = rules.beginFlood();
    this.flood.stack(this.shells);
  }

  step(): void {
    const { rules, input } = this;
    if (this.steps === this.shotAt) input.tap('fire');
    if (this.steps > this.shotAt && rules.shots.count === 0) {
      this.flood.pour(this.shells);
      this.shotAt = this.steps + POUR_STEPS;
    }
    rules.step(input.snapshot());
    this.steps++;
  }

  resize(factor: number): number {
    const { shells } = this.rules;
    const before = shells.radius;
    this.flood.resize(factor);
    return shells.radius / before;
  }

  createView(renderer: Renderer): SceneView {
    const picture = new Picture(this.rules, renderer);
    return {
      draw: (alpha) => picture.draw(alpha, (this.steps + alpha) * STEP, false),
      dispose: () => picture.dispose(),
    };
  }

  dispose(): void {
    this.rules.dispose();
  }
}

export const chain = {
  name: 'chain',
  description: 'One shot into a flood of shells sets off a chain that sweeps the field.',
  count: COUNT,
  async create({ count = COUNT, seed = 1, threads, simd, profile }: SceneSetup = {}): Promise<ChainScene> {
    const setup = { seed, field: FIELD, report: UNHEARD, engine: { threads, simd } };
    // It is timed, so it has all its room from the start.
    return new ChainScene(
      await createShellsRules(setup, count, { profile, capacity: maxBodiesFor(count) }),
      count,
    );
  },
};
