import { substepRequests } from '../columns';
import { floatAt, setFloat } from '../core/access';

/** The twin of the function in src/physics/substeps/tables.ts. */
export function askForSubsteps(strip: i32, count: f32): void {
  if (count > floatAt(substepRequests.count, strip)) setFloat(substepRequests.count, strip, count);
}
