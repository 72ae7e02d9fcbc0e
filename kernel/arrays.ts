/** The addresses of the world's arrays, imported from src/physics/step/simd-kernel.ts. */

export declare const settings: usize;
export declare const publicX: usize;
export declare const publicY: usize;
export declare const previousX: usize;
export declare const previousY: usize;
export declare const publicVx: usize;
export declare const publicVy: usize;
export declare const place: usize;
export declare const keptPose: usize;
export declare const keptMatter: usize;
export declare const keptTags: usize;
export declare const source: usize;
export declare const pose: usize;
export declare const matter: usize;
export declare const tags: usize;
export declare const motion: usize;
export declare const contacts: usize;
export declare const heldCount: usize;
export declare const heldPartner: usize;
export declare const heldImpulse: usize;
export declare const paths: usize;
export declare const circles: usize;
export declare const binUsed: usize;
export declare const suspect: usize;
