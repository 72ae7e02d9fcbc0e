/** The layout and the tuning of rigid bodies. A body's size is half the width of its thinnest shape, and lengths here are in sizes. */

/** The bit of `world.features`, and the flag of a rigid body or a circle that has a joint. */
export const RIGID = 256;
export const JOINTED = 32_768;

/** A body's `pose`, which is that of its centre of mass. Its angle keeps its whole turns. */
export const X = 0;
export const Y = 1;
export const ANGLE = 2;
export const POSE = 3;

/** Its `traits`. The centre of mass is in its own frame. */
export const INV_MASS = 0;
export const INV_INERTIA = 1;
export const CENTRE_X = 2;
export const CENTRE_Y = 3;
export const SIZE = 4;
/** From the centre of mass: to the furthest point of its surface, and of its outlines, which are all that a turn shifts. */
export const REACH = 5;
export const SWING = 6;
export const FRICTION = 7;
export const RESTITUTION = 8;
export const ROLLING_RESISTANCE = 9;
export const DAMPING = 10;
export const GRAVITY_SCALE = 11;
/** A sum over its corners, by which `hash` tells shapes apart. */
export const SIGNATURE = 12;
/** Those that it has while it is dynamic, and its inertia over that mass. */
export const OWN_MASS = 13;
export const GYRATION = 14;
export const TRAITS = 15;

/** Its `runs`: its rows among the parts, and among the contacts that it owns. */
export const FIRST_PART = 0;
export const PARTS = 1;
export const FIRST_CONTACT = 2;
export const CONTACTS = 3;
export const RUNS = 4;

/** Its `watch` begins with its pose when it was last restless. The steps since then follow. */
export const CALM_STEPS = 3;
/** For a sleeper: an id that all of its island share, and the stiffness that it fell asleep with. */
export const ISLAND = 4;
export const SLEPT_STIFFNESS = 5;
export const WATCH = 6;

/** A solver row's `velocity` record, and its `delta`, which holds the move since the step began in the same way. */
export const ALONG_X = 0;
export const ALONG_Y = 1;
export const ROUND = 2;
/** The velocity's last word is the gravity scale, and the delta's is the most that it may spin. */
export const FALL = 3;
export const TOP_SPIN = 3;

/** Contacts come in groups of four that have no moving body in common, and these are the fields' offsets. */
export const BODY_A = 0;
export const BODY_B = 4;
export const NORMAL_X = 8;
export const NORMAL_Y = 12;
export const INV_MASS_A = 16;
export const INV_MASS_B = 20;
export const INV_INERTIA_A = 24;
export const INV_INERTIA_B = 28;
/** A contact has three constraints: along the normal at each of its points, and along the tangent. */
export const FIRST_POINT = 32;
export const SECOND_POINT = 52;
export const TANGENT = 72;
/** Each has the cross product of each side's arm with its direction. A point that isn't there has no mass. */
export const ARM_A = 0;
export const ARM_B = 4;
export const MASS = 8;
export const IMPULSE = 12;
/** A point's as the step begins. The tangent has the friction in its place. */
export const SEPARATION = 16;
export const PAIR_FRICTION = 16;
export const PAIR_RESTITUTION = 92;
/** ROLLING_ARM × the normal impulses bounds the rolling one. */
export const ROLLING_ARM = 96;
export const ROLLING_IMPULSE = 100;
/** The sum of its normal impulses over the step, bounces included. */
export const TOTAL_IMPULSE = 104;
export const GROUP = 108;

/** The solver's `settings`. The gains are gravity's in a substep. */
export const GAIN_X = 0;
export const GAIN_Y = 1;
export const SECONDS = 2;
export const BIAS_RATE = 3;
export const IMPULSE_SCALE = 4;
/** An impact bounces if it is faster than the first, and the second times the speed that its load gives. */
export const RESTING_SPEED = 5;
export const RESTING_LOADS = 6;
export const SETTINGS = 8;

/** Two shapes have a contact if they come this near. */
export const MARGIN: number = 0.1;
/** Radians that a body with corners may turn in a substep. It asks for the substeps that keep it to EASY_TURN. */
export const MAX_TURN: number = 0.8;
export const EASY_TURN: number = 0.3;
/** Their contacts' frequency, as a share of the substep rate. At that of the circles' a pyramid of 100 rows rings for ever. */
export const CONTACT_CYCLES: number = 0.14;
/** Loads may press an island's bodies together by this much on the whole, and by so many times that at the worst. */
export const MAX_SAG: number = 0.07;
export const WORST_SAGS: number = 6;
/** No contact bears more than this many times the weight of its island. Any more is a jam, which stiffness would only tighten. */
export const MAX_WEIGHTS: number = 1.5;
