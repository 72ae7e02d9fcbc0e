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
/** Its `traits` begin as a body's do, but are 0 unless it is awake. Then comes at least the furthest that its move shifts its surface. */
export const TRAVEL = 2;
/** Its `load`: the worst sag of the contacts that it owns, as a share of MAX_SAG, and that one's impulse. */
export const SAG = 0;
export const SAG_IMPULSE = 1;

/** A contact's record, which lasts in the cache, begins with its three constraints. The tangent has the friction in place of a separation. */
export const KEPT_FIRST = 0;
export const KEPT_SECOND = 4;
export const KEPT_TANGENT = 8;
export const KEPT_ARM_A = 0;
export const KEPT_ARM_B = 1;
export const KEPT_SEPARATION = 2;
export const KEPT_IMPULSE = 3;
export const KEPT_NORMAL_X = 12;
export const KEPT_NORMAL_Y = 13;
export const KEPT_RESTITUTION = 14;
export const KEPT_ROLLING_ARM = 15;
export const KEPT_ROLLING_IMPULSE = 16;
export const KEPT_SIZE = 17;
/** How far its bodies have moved since it was found. */
export const KEPT_DRIFT = 18;
/** 1 if it has a second point. */
export const KEPT_IS_DOUBLE = 19;
export const KEPT = 20;

/** Bits of what a step's contacts need: one may bounce, and one resists rolling. */
export const BOUNCES = 1;
export const ROLLS = 2;

/** Contacts come in groups of four that have no moving body in common, and these are the fields' offsets. */
export const BODY_A = 0;
export const BODY_B = 4;
/** The byte at which its record lies among the step's. */
export const RECORD = 8;
export const NORMAL_X = 12;
export const NORMAL_Y = 16;
export const INV_MASS_A = 20;
export const INV_MASS_B = 24;
export const INV_INERTIA_A = 28;
export const INV_INERTIA_B = 32;
/** A contact has three constraints: along the normal at each of its points, and along the tangent. */
export const FIRST_POINT = 36;
export const SECOND_POINT = 60;
export const TANGENT = 84;
/** Each has the cross product of each side's arm with its direction. A point that isn't there has no mass. */
export const ARM_A = 0;
export const ARM_B = 4;
export const MASS = 8;
export const IMPULSE = 12;
/** A point's as the step begins. The tangent has the friction in its place. */
export const SEPARATION = 16;
export const PAIR_FRICTION = 16;
/** A point's since the bodies last moved. */
export const LATEST_SEPARATION = 20;
export const PAIR_RESTITUTION = 104;
/** ROLLING_ARM × the normal impulses bounds the rolling one. */
export const ROLLING_ARM = 108;
export const ROLLING_IMPULSE = 112;
/** The sum of its normal impulses over the step, bounces included. */
export const TOTAL_IMPULSE = 116;
export const GROUP = 120;

/** The solver's `settings`. The gains are gravity's in a substep. */
export const GAIN_X = 0;
export const GAIN_Y = 1;
export const SECONDS = 2;
export const BIAS_RATE = 3;
export const IMPULSE_SCALE = 4;
/** An impact bounces if it is faster than the first, and the second times the speed that its load gives. */
export const RESTING_SPEED = 5;
export const RESTING_LOADS = 6;
/** As in `Softness`. */
export const COMPLIANCE = 7;
export const FELT = 8;
export const SETTINGS = 9;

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
