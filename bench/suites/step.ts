/** The reference scenes on every engine, with overlap and energy beside each time. */
import type { SceneFile } from '../../src/scenes/index.ts';
import { box2d } from '../engines/box2d.ts';
import type { Engine } from '../engines/engine.ts';
import { matter } from '../engines/matter.ts';
import { planck } from '../engines/planck.ts';
import { rapier, rapierSimd } from '../engines/rapier.ts';
import { ALL_THREADS, CONTACT_HERTZ, shellstorm } from '../engines/shellstorm.ts';
import { tabulate } from '../outcomes.ts';
import { packages } from '../package-lock.json' with { type: 'json' };
import { atLeast, atMost, type Lead, lead, percent, type Suite, type Table, whole } from '../suite.ts';
import { type Outcome, race, sceneAt, turnsFor } from '../timing.ts';

/** At a restitution of 1 some of our passes are skipped. At this one, none is. */
const LOSSY = 0.8;

const STIFF = box2d({ hertz: CONTACT_HERTZ });
const RAPIERS = [rapier, rapierSimd];
const OTHER_PATHS = [
  shellstorm({ simd: false }),
  shellstorm({ threads: ALL_THREADS }),
  box2d({ threads: ALL_THREADS }),
];

/** Ours is first, and Box2D second. Each build of Rapier that ran has a row of its own. */
function leadsOf(subject: string, detail: string, outcomes: Outcome[]): Lead[] {
  const [ours, rival] = outcomes;
  const against = (peer: string, wanted: Engine): Lead[] =>
    outcomes
      .filter(({ engine }) => engine === wanted)
      .map(({ medianMs }) => lead(subject, detail, ours.medianMs, peer, medianMs));
  return [
    ...against('Box2D', rival.engine),
    ...against('Box2D, as stiff as ours', STIFF),
    ...against(`Rapier ${packages['node_modules/@dimforge/rapier2d-compat'].version}, no SIMD`, rapier),
    ...against(`Rapier ${packages['node_modules/@dimforge/rapier2d-simd-compat'].version}, SIMD`, rapierSimd),
  ];
}

export default {
  order: 10,
  inShortRun: true,
  async run(settings) {
    const [count, slowCount] = settings.quick ? [640, 192] : [20_000, 512];
    const tables: Table[] = [];
    const time = async (title: string, scene: SceneFile, peers: Engine[]): Promise<Outcome[]> => {
      const outcomes = await race([shellstorm(), ...peers], scene, turnsFor(settings));
      tables.push(tabulate(`Step, ${title}, ${whole(scene.count)} bodies`, outcomes));
      return outcomes;
    };
    const peers = (...more: Engine[]): Engine[] => [box2d(), ...(settings.long ? more : [])];
    const gas = await time('gas', sceneAt('gas', count), peers(...RAPIERS, ...OTHER_PATHS));
    const lossy = await time(
      `gas at restitution ${LOSSY}`,
      { ...sceneAt('gas', count), restitution: LOSSY },
      peers(),
    );
    // Rapier's older build is much the slower in a pile, which the small one shows at far less cost.
    const pile = await time('pile', sceneAt('pile', count), peers(STIFF, rapier, ...OTHER_PATHS));
    for (const name of settings.long ? ['gas', 'pile'] : [])
      await time(name, sceneAt(name, slowCount), [...RAPIERS, matter, planck]);

    const bodies = `${whole(count)} bodies`;
    const work = (name: string): string => `Step, ${name}, ${whole(count)}, one thread, against Box2D`;
    const softer = "in that pile, against Box2D's softer contacts";
    const [ours, rival] = pile;
    return {
      leads: [
        ...leadsOf('Gas', bodies, gas),
        ...leadsOf('Gas', `${bodies}, restitution ${LOSSY}`, lossy),
        ...leadsOf('Pile', bodies, pile),
      ],
      targets: [
        atLeast(work('gas'), gas[1].medianMs / gas[0].medianMs, 25),
        atLeast(work(`gas at restitution ${LOSSY}`), lossy[1].medianMs / lossy[0].medianMs, 20),
        atLeast(work('pile'), rival.medianMs / ours.medianMs, 15),
        atMost(`Mean overlap ${softer}`, ours.overlap.mean, rival.overlap.mean, percent),
        atMost(`Worst overlap ${softer}`, ours.overlap.max, rival.overlap.max, percent),
      ],
      tables,
    };
  },
} satisfies Suite;
