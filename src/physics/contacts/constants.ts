/** The layout and the tuning of contacts. Lengths are in radii, so the unit of length doesn't matter. */

/** Bits of `world.features`: some contact may bear a load; some body's impacts are recorded. */
export const CACHE = 64;
export const IMPACTS = 128;

/** Bits of a body's flags: its contacts record their impacts; it never bounces, and keeps PADDING clear of other bodies. */
export const EVENTS = 16;
export const PADDED = 16_384;
export const PADDING: number = 0.25;
/** A bit that only a strip's flags have: one of its pairs starts the step more than SWIFT_GAP times their radii apart. */
export const SWIFT = 1 << 30;
export const SWIFT_GAP: number = 4;
/** Another: one of its pairs could bounce, and the two shift against each other by under AT_REST radii in a step. */
export const RACKED = 1 << 29;
export const AT_REST: number = 5e-4;
/** A heap, which has over two contacts to a body, has so many slow pairs that only a far stiller one marks a rack beside it. */
export const AT_REST_IN_HEAP: number = 4e-6;
/** Grains that fall together are at rest against each other too. So under gravity a rack needs more restitution than this. */
export const LIVELY: number = 0.5;

/**
 * Contacts come in groups of four that have no moving body in common. A group holds each field for its four lanes side
 * by side, and these are the fields' offsets. B may be a surface: a row of the solver that has no circle.
 */
export const BODY_A = 0;
export const BODY_B = 4;
/** The unit vector from A to B, fixed for the step. */
export const NORMAL_X = 8;
export const NORMAL_Y = 12;
/** The space between the two along the normal as the step begins. Negative for an overlap. */
export const SEPARATION = 16;
export const INV_MASS_A = 20;
export const INV_MASS_B = 24;
/** Along the normal, in each substep. */
export const IMPULSE = 28;
export const PAIR_RESTITUTION = 32;
export const GROUP = 36;

/**
 * A run is up to so many groups in a row that have no moving body in common either. A pass takes a run in several short
 * loops, as a processor overlaps many rounds of a short loop, and hardly two of a long one.
 */
export const MAX_RUN = 32;
/** The words that each group of a run has in `held`, where those loops hand values on. */
export const HELD = 40;

/** A strip's `counts`. Its groups with surfaces come first, and those with larger levels last. */
export const SURFACE_GROUPS = 0;
export const GROUPS = 1;
export const SURFACE_CONTACTS = 2;
export const BODY_CONTACTS = 3;
export const SPARE_LANES = 4;
/** The groups that it may fill, which follows from its bodies and not from the capacity. */
export const ROOM = 5;
/** The groups before those with larger levels. */
export const NEAR_GROUPS = 6;
/** Whether its second part has anything to do, and whether its bodies and those that they meet in their level are calm. */
export const HAS_FAR = 7;
export const IS_CALM = 8;
export const STRIP_COUNTS = 16;

/** The most contacts with other bodies that one body owns. In a tight pile it owns three or four. */
export const MAX_OWNED = 8;
/** Every body may own this many. It gets more while its strip has spare lanes. */
export const ASSURED = 3;
/** The same for a body's contacts with surfaces. A strip has some spare besides. */
export const MAX_SURFACES = 6;
export const ASSURED_SURFACES = 3;
export const SPARE_SURFACES = 48;
/** The most lanes that they take, with those left empty. */
export const SURFACE_LANES = 1024 * ASSURED_SURFACES + SPARE_SURFACES + 4 * MAX_SURFACES;
/** Extra groups in a strip, for those, and for the lanes left empty in the last group of each colour. */
export const SPARE_GROUPS = 64;
export const GROUPS_PER_STRIP = 256 * (ASSURED + ASSURED_SURFACES) + SPARE_GROUPS;
export const COLOURS = 30;
/**
 * Pairs are packed by their strip's part, and then by colour. A bin is one colour of a part, or none. Packing smaller blocks
 * of a strip by themselves would suit the cache, but a wide pile with friction then never comes to rest.
 */
export const BIN_BITS = 5;
export const BINS = 2 << BIN_BITS;
/** A pair that is to get a contact, and its place among the bins. */
export const PAIR = 0;
export const PLACE = 1;
export const CHOSEN = 2;
/** Colours in use are noted in a table this long, indexed by a body's low bits. A clash only costs a colour. */
export const PALETTE = 4096;

/** A strip's tally, with four lanes to a field. Each half has the sum of its sags, and the count of contacts that have one. */
export const SAG_SUM = 0;
export const BEARING = 4;
export const SECOND_HALF = 8;
export const WORST_HEAVY = 16;
export const SAG_TALLY = 20;

/** A body's row of the cache fills a cache line: so many keys, and then as many impulses. */
export const ENTRIES = 8;
export const NO_ENTRY = -1;
/** A bit of a loaded entry's number: its two sides have traded places since it was stored. It lies too high to reach an address. */
export const TRADED = 1 << 30;
/** A surface's key is negative, and holds each part of its normal in 15 bits, at this scale. */
export const DIRECTION_SCALE = 16_000;

/** Pairs that will pass within this share of their radii get a contact, in case one of them is nudged. */
export const NEAR_MISS: number = 0.08;
/** But within at most this many of the smaller one's. So a giant meets only the nearest layer of a crowd. */
export const MAX_NEAR_MISS: number = 1.25;
/** A calm body moves by under so many radii in a step. The grid's own test of two such is as good as the exact one. */
export const CALM: number = 0.05;
/** A pair that shifts by under this share in a step, and by less than two steps of gravity, takes the line of centres as it is. */
export const SETTLED: number = 0.02;
/** Pairs that travel further than this share together in a step get one across as much more of a gap, up to a limit. */
export const RUSHING: number = 0.35;
export const MAX_RUSH_GAP: number = 0.4;

/**
 * Contacts are stiff, heavily damped springs: the "soft step" of Erin Catto's Solver2D. Their frequency is this
 * share of the substep rate, 45 Hz by default. Past a quarter they no longer stay calm.
 */
export const CONTACT_CYCLES: number = 3 / 16;
export const DAMPING_RATIO: number = 10;

/**
 * The sags of a crowd's contacts, for each body and in radii, may add up to MAX_SAG at the fewest substeps. A pile of 64
 * rows at a gravity of 100 radii/s² has half of that. Past it, the square of the stiffness grows STIFFENING times
 * as fast as the sag, until that is down to DEEP_SAG.
 */
export const MAX_SAG: number = 0.36;
export const STIFFENING: number = 25;
export const DEEP_SAG: number = 0.14;
/** That sum is at most this many times gravity × height × (step / radius)². At rest it is half of that. */
export const WEIGHT_SAG: number = 0.12;
/** A crowd that wants at most so many times the stiffness keeps it. Each rise swells it against its walls, which asks for the next. */
export const NEAR_ENOUGH: number = 1.15;
/** A contact is on the move if its two sides shift by this share of its sag in a step. */
export const LASTING: number = 0.03;
/** A body that is this many times as heavy as one under it sinks alone, and so is seen to. It may sag by this share of its radius. */
export const HEAVY: number = 8;
export const HEAVY_SAG: number = 0.07;

/**
 * A contact that is opening lets go of this many times its speed, but keeps at least this share of its impulse.
 * Unloading faster than loading damps a wave of any length, as in Walton and Braun's contact model. Without it
 * a deep pile rings like a spring. A factor of 30 is worse.
 */
export const UNLOADING: number = 10;
export const MIN_KEPT: number = 0.8;
/**
 * A contact feels only this much more overlap than its load accounts for, in the smaller body's radii. So bodies
 * that are put into each other part at a walk, and no load is too great to bear. Stiffer contacts feel less, and so keep that pace.
 */
export const FELT_OVERLAP: number = 0.3;
/** Or this share of what its load accounts for, so that it can lift that load too. */
export const FELT_SHARE: number = 0.25;
/** A contact whose impulse grows in relaxing by this share, and a step of gravity besides, is taken as an impact. */
export const LANDING: number = 0.02;
