/** Tag's screens, and what each press does on them. */
import { type InputSnapshot, type Pointer, type Press, Random } from '../../index.ts';
import type { Report, Rules, Setup } from '../game.ts';
import { Chase, DIRECTIONS, type Direction } from './chase.ts';
import { contains, GRID, NO, REPLAY, YES } from './layout.ts';

export type TagAction = Direction | 'confirm' | 'yes' | 'no';
export type TagEvent = 'begin' | 'move' | 'bump' | 'catch' | 'goodbye';
/** 'won' is the game screen after the catch. */
export type Screen = 'welcome' | 'game' | 'won' | 'again' | 'goodbye';

/** As many keys as fit the strip. */
const KEYS_SHOWN = 10;
/** What the strip shows for a move made with no key. */
const ARROWS: Record<Direction, string> = { up: '↑', left: '←', down: '↓', right: '→' };
/** However early the pointer moves, "You win!" stays for this many steps: long enough to be read. */
const MESSAGE_STEPS = 36;

export class TagRules implements Rules<TagAction> {
  screen: Screen = 'welcome';
  chase: Chase;
  /** The latest moves as they were typed, oldest first. */
  keys: readonly string[] = [];
  /** The best of this sitting's wins. */
  fewestMoves = Infinity;
  private stepsSinceCatch = 0;
  private pointerCrossed = false;
  private readonly random: Random;
  private readonly report: Report<TagEvent>;

  constructor({ seed, report }: Setup<TagEvent>) {
    this.random = new Random(seed);
    this.report = report;
    this.chase = new Chase(this.random);
  }

  get idle(): boolean {
    return this.screen !== 'game';
  }

  step(input: InputSnapshot<TagAction>): void {
    const { screen } = this;
    // First, so that only movement after the catch can count.
    if (screen === 'won') this.watchPointer(input.pointer);
    for (const press of input.presses) {
      // A message that opened in this step can't have been read yet.
      if (this.screen === screen || !this.idle) this.answer(press);
    }
  }

  private answer(press: Press<TagAction>): void {
    const { action } = press;
    const tapped = press.code === 'Pointer';
    switch (this.screen) {
      case 'welcome':
        this.begin();
        break;
      case 'game':
        if (isDirection(action)) this.move(action, press.key);
        break;
      case 'won':
        if (action === 'confirm' || tapped) this.screen = 'again';
        break;
      case 'again':
        if (action === 'yes' || action === 'confirm' || (tapped && contains(YES, press))) this.begin();
        else if (action === 'no' || (tapped && contains(NO, press))) this.leave();
        break;
      case 'goodbye':
        if (action === 'yes' || action === 'confirm' || (tapped && contains(REPLAY, press))) this.begin();
    }
  }

  private begin(): void {
    if (this.chase.caught) this.chase = new Chase(this.random);
    this.screen = 'game';
    this.keys = [];
    this.report.event('begin');
  }

  private move(direction: Direction, key: string): void {
    const moved = this.chase.move(direction);
    this.keys = [...this.keys, key.length === 1 ? key : ARROWS[direction]].slice(-KEYS_SHOWN);
    if (this.chase.caught) this.win();
    else this.report.event(moved ? 'move' : 'bump', this.chase.restsNext ? 1.5 : 1);
  }

  private win(): void {
    const { moves } = this.chase;
    this.screen = 'won';
    this.stepsSinceCatch = 0;
    this.pointerCrossed = false;
    this.fewestMoves = Math.min(this.fewestMoves, moves);
    this.report.event('catch');
    this.report.finish({ title: 'You win!', score: moves, ranked: true });
  }

  private watchPointer(pointer: Pointer): void {
    this.pointerCrossed ||= pointer.moved && contains(GRID, pointer);
    if (++this.stepsSinceCatch >= MESSAGE_STEPS && this.pointerCrossed) this.screen = 'again';
  }

  private leave(): void {
    this.screen = 'goodbye';
    this.report.event('goodbye');
  }
}

function isDirection(action: TagAction | undefined): action is Direction {
  return action !== undefined && action in DIRECTIONS;
}
