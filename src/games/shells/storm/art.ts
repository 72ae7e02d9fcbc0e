/** Storm's colours, and the styles that its bodies' looks index. */

import bellGlsl from '../../../../shaders/games/shells/bell.glsl?raw';
import crateGlsl from '../../../../shaders/games/shells/crate.glsl?raw';
import type { LinkStyle, RigidStyle, Style } from '../../../index.ts';
import { bodyStyles } from '../palette.ts';
import type { FieldName } from './plan.ts';

export const GOLD = 0xffd23f;
export const GREEN = 0x3ddc84;
export const ROPE = 0xe8cf9f;
export const POST = 0x4a3350;
export const SAND = { fill: 0xc08a4e, edge: 0xf2cd8a, edgeWidth: 4 };
/** Where the sand has been dug away, its far side shows. */
export const HOLLOW = { fill: 0x45293a, edge: 0x45293a };
export const BURROW = 0x24172c;
export const STRATUM = '#5a24141c';

/** The sky's colour at the ground, by the leading field. */
export const HORIZONS: Readonly<Record<FieldName, number>> = {
  dune: 0x6b3352,
  tide: 0x14506b,
  net: 0x33265e,
  crates: 0x55294f,
  wheel: 0x1c4a50,
};

/** Those of the ordinary game, without halos, and then `PROP_STYLE`. */
export const BODY_STYLES: Style[] = [
  ...bodyStyles(0, 3),
  { shape: 'liquid', color: 0x2f8fe8 },
  { shape: 'disc', color: 0xe9bd77 },
  { shape: 'disc', color: 0xffffff },
];

/** In the order of `TIMBER_STYLE`. */
export const TIMBER_STYLES: RigidStyle[] = [
  { color: 0xe0a04f, cornerRadius: 3 },
  { color: 0xb9763f, cornerRadius: 4, outline: 0x5d351f, outlineWidth: 1.5 },
  { color: 0xd0914d, cornerRadius: 3, outline: 0x5d351f, outlineWidth: 1.5 },
];

export const ROPE_STYLES: LinkStyle[] = [{ color: ROPE, width: 8, strainColor: 0xff3b55 }];
export const PEARL: Style = { shape: 'disc', color: 0xfff0fb, glow: 1.3 };
export const CRATE_FACE: Style = { shape: { name: 'crate', glsl: crateGlsl }, color: 0x7a4622 };
export const BELL: Style = { shape: { name: 'bell', glsl: bellGlsl, reach: 1.2 }, color: GOLD, glow: 0.7 };
