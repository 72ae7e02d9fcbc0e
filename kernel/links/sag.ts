/** Finds how far their loads stretch the rigid links, for src/physics/links/stiffness.ts. */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import * as K from '../../src/physics/links/constants';
import { bodies, linkPlan, links } from '../columns';
import { floatAt, intAt, setFloat, setting } from '../core/access';
import { linkAt } from './links';

export function findSag(task: i32): void {
  let worst: f32 = 0;
  let sum: f32 = 0;
  let squares: f32 = 0;
  const end = intAt(linkPlan.taskStart, task + 1) * 4;
  for (let n = intAt(linkPlan.taskStart, task) * 4; n < end; n++) {
    const sag = sagOf(linkAt(n));
    worst = max<f32>(worst, sag);
    sum += sag;
    squares += sag * sag;
  }
  setFloat(linkPlan.worstSag, task, worst);
  setFloat(linkPlan.sagSum, task, sum);
  setFloat(linkPlan.sagSquares, task, squares);
}

/** As a share of its length. A link that has next to none is measured by its smaller body's radius. */
function sagOf(link: usize): f32 {
  const impulse = abs<f32>(floatAt(link, K.TOTAL_IMPULSE)) / setting(L.SUBSTEPS);
  if (impulse === 0 || floatAt(link, K.RELAX_MASS) === 0) return 0;
  const row = intAt(link, K.END_A) >> 1;
  // A blow has an impulse and no stretch, and a link that has just been shortened has the opposite.
  const loaded = (impulse * floatAt(link, K.SOFTNESS)) / floatAt(link, K.PULL_RATE);
  let sag = min<f32>(abs<f32>(floatAt(link, C.SEPARATION)), loaded);
  // A stiff spring is meant to give by this much.
  const omega = ((2 * Math.PI) as f32) * floatAt(links.hertz, row);
  const invMass = floatAt(link, C.INV_MASS_A) + floatAt(link, C.INV_MASS_B);
  if (omega > 0) sag = max<f32>(0, sag - (impulse * invMass) / (omega * omega * setting(L.SUBSTEP_SECONDS)));
  return sag / max<f32>(floatAt(link, K.LENGTH), min<f32>(radiusAt(2 * row), radiusAt(2 * row + 1)));
}

function radiusAt(end: i32): f32 {
  return floatAt(bodies.radius, intAt(links.body, end));
}
