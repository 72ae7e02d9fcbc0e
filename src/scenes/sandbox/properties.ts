/** The few properties of a thing that can be edited once it is drawn. */
import { isPart } from './assembly.ts';
import { type Item, SCALE } from './drawing.ts';
import { PART_MATERIALS } from './materials.ts';
import { MOTOR_SPEED } from './parts.ts';
import type { Things } from './patch.ts';
import type { Placed } from './sandbox.ts';
import { POURABLE } from './stuff.ts';

export type Value = string | number | boolean;

/** `field` is the item's. */
export type Property = { field: string; label: string } & (
  | { value: string; choices: readonly string[] }
  | { value: number; min: number; max: number; unit: string }
  | { value: boolean }
);

const SPEED = { label: 'Speed', min: -12, max: 12, unit: ' rad/s' };

export function propertiesOf(item: Item): Property[] {
  if (isPart(item))
    return [{ field: 'material', label: 'Material', value: item.material, choices: PART_MATERIALS }];
  switch (item.kind) {
    case 'tap':
      return [
        { field: 'on', label: 'On', value: item.on ?? true },
        { field: 'stuff', label: 'Pours', value: item.stuff, choices: POURABLE },
        { field: 'rate', label: 'Rate', value: item.rate ?? 1, ...SCALE, unit: '×' },
      ];
    case 'wall':
      return [{ field: 'thickness', label: 'Thickness', value: item.thickness ?? 1, ...SCALE, unit: '×' }];
    case 'spinner':
      return [{ field: 'spin', value: item.spin, ...SPEED }];
    case 'joint':
      return item.type === 'motor' ? [{ field: 'speed', value: item.speed ?? MOTOR_SPEED, ...SPEED }] : [];
    default:
      return [];
  }
}

/** Sets a field in those of the things that have it. */
export function withProperty(things: readonly Placed[], field: string, value: Value): Things {
  const having = things.filter(({ item }) => propertiesOf(item).some((each) => each.field === field));
  return new Map(having.map(({ key, item }) => [key, { item: { ...item, [field]: value } }]));
}
