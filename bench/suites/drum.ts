/** The scene `drum` against Box2D: grains with friction in turning terrain, where the contacts keep changing. */
import { box2d } from '../engines/box2d.ts';
import { shellstorm } from '../engines/shellstorm.ts';
import { tabulate } from '../outcomes.ts';
import { atLeast, lead, type Suite, whole } from '../suite.ts';
import { race, sceneAt, turnsFor } from '../timing.ts';

export default {
  order: 13,
  async run(settings) {
    const drum = settings.quick ? { ...sceneAt('drum', 640), warmUpSteps: 20 } : sceneAt('drum', 20_000);
    const outcomes = await race([shellstorm(), box2d()], drum, turnsFor(settings));
    const [ours, rival] = outcomes;
    const work = `turning drum with friction, ${whole(drum.count)}`;
    return {
      leads: [
        lead(
          'Turning drum',
          `${whole(drum.count)} bodies, with friction`,
          ours.medianMs,
          'Box2D',
          rival.medianMs,
        ),
      ],
      targets: [atLeast(`Step, ${work}, one thread, against Box2D`, rival.medianMs / ours.medianMs, 10)],
      tables: [tabulate(`Step, ${work} bodies`, outcomes)],
    };
  },
} satisfies Suite;
