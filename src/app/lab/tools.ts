/** The tools as the visitor meets them, in the order of the tool bar. */
import { JOINT_TYPES } from '../../scenes/sandbox/drawing.ts';
import { POURABLE } from '../../scenes/sandbox/stuff.ts';
import type { Edit } from './editor.ts';

export interface ToolInfo {
  label: string;
  /** The key that chooses it, as it is shown. */
  key: string;
  hint: string;
  /** What Undo calls a use of it. */
  action: string;
  /** Tools with the same list share their choice. */
  variants: readonly Variant[];
  /** The buttons that follow those. */
  buttons?: readonly (Edit | 'size')[];
}

export const VARIANT_LABELS = {
  sand: 'Sand',
  water: 'Water',
  shells: 'Shells',
  stars: 'Stars',
  mushrooms: 'Mushrooms',
  freehand: 'Freehand',
  straight: 'Straight',
  box: 'Box',
  plank: 'Plank',
  wheel: 'Wheel',
  shape: 'Shape',
  hinge: 'Hinge',
  motor: 'Motor',
  weld: 'Weld',
  pin: 'Pin',
  clockwise: 'Clockwise',
  anticlockwise: 'Anticlockwise',
  bridge: 'Bridge',
  swing: 'Swing',
  anything: 'Anything',
  hole: 'Hole',
  bodies: 'Bodies',
};

export type Variant = keyof typeof VARIANT_LABELS;

/** The brush's sizes, in the order in which its button goes through them. */
const SIZES = [1, 2, 0.5];

const SIZED = ['size'] as const;

function tool(
  label: string,
  key: string,
  action: string,
  hint: string,
  more: Partial<ToolInfo> = {},
): ToolInfo {
  return { label, key, action, hint, variants: [], ...more };
}

export const TOOLS = {
  select: tool(
    'Select',
    'Q',
    'the move',
    'Press a thing to edit it, and drag to move it. Its knob turns it.',
    {
      buttons: ['turnLeft', 'turnRight', 'copy', 'delete'],
    },
  ),
  stir: tool('Stir', '1', 'stirring', 'Drag to stir.'),
  pour: tool('Pour', '2', 'pouring', 'Press and hold to pour.', { variants: POURABLE, buttons: SIZED }),
  tap: tool('Tap', '3', 'the tap', 'Press to leave a tap. Drag to aim.', { variants: POURABLE }),
  drain: tool('Drain', '4', 'the drain', 'Place a drain to swallow bodies.'),
  wall: tool('Wall', '5', 'the wall', 'Drag to draw a wall.', {
    variants: ['freehand', 'straight'],
    buttons: SIZED,
  }),
  part: tool('Part', 'B', 'the part', 'Drag to draw a part that falls. Pause, to build in the air.', {
    variants: ['box', 'plank', 'wheel', 'shape'],
    buttons: SIZED,
  }),
  joint: tool(
    'Join',
    'J',
    'the joint',
    'Press where two parts overlap, or on one to join it to the background.',
    {
      variants: JOINT_TYPES,
    },
  ),
  spinner: tool('Spinner', '6', 'the spinner', 'Drag out from the hub.', {
    variants: ['clockwise', 'anticlockwise'],
  }),
  rope: tool('Rope', '7', 'the rope', 'Drag from end to end. Each holds on to what it is drawn on.', {
    variants: ['bridge', 'swing'],
  }),
  grab: tool('Grab', '8', 'the grab', 'Drag anything, and throw it.', { buttons: SIZED }),
  blast: tool('Blast', '9', 'the blast', 'Press and let go to blast.', { buttons: SIZED }),
  erase: tool('Erase', 'X', 'erasing', 'Rub over what should go. Hole cuts through walls.', {
    variants: ['anything', 'hole', 'bodies'],
    buttons: ['size', 'clear'],
  }),
};

export type Tool = keyof typeof TOOLS;

export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

export function isTool(name: string): name is Tool {
  return Object.hasOwn(TOOLS, name);
}

/** The chosen tool, and each tool's chosen variant and size. */
export class Choice {
  tool: Tool = 'stir';
  private readonly picks = new Map<readonly Variant[], Variant>();
  private readonly sizes = new Map<Tool, number>();

  get variants(): readonly Variant[] {
    return TOOLS[this.tool].variants;
  }

  get variant(): Variant | undefined {
    return this.picks.get(this.variants) ?? this.variants[0];
  }

  get size(): number {
    return this.sizes.get(this.tool) ?? 1;
  }

  /** Default: the next. */
  pick(variant?: Variant): void {
    const { variants } = this;
    const next = variants[(variants.indexOf(this.variant as Variant) + 1) % variants.length];
    this.picks.set(variants, variant ?? next);
  }

  /** Chooses the next size. */
  resize(): void {
    if (TOOLS[this.tool].buttons?.includes('size'))
      this.sizes.set(this.tool, SIZES[(SIZES.indexOf(this.size) + 1) % SIZES.length]);
  }
}
