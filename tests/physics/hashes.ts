/** Prints each scene's hash. It is bundled and run in the bare shells of other JavaScript engines. */
import { World } from '../../src/index.ts';
import { SCENES } from '../../src/scenes/index.ts';
import { CHURN_OPTIONS, churn } from './churn.ts';
import { createScene, run } from './helpers.ts';

/** The bodies in a scene, its steps, and the bodies under churn. */
declare const COUNT: number, STEPS: number, CHURNED: number;

const say = globalThis.print ?? console.log;

/** SpiderMonkey's shell lacks this, though every browser has it. */
globalThis.atob ??= (text) => {
  const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const bits = [...text.replaceAll('=', '')].map((digit) =>
    digits.indexOf(digit).toString(2).padStart(6, '0'),
  );
  return bits
    .join('')
    .match(/.{8}/g)
    .map((byte) => String.fromCharCode(Number.parseInt(byte, 2)))
    .join('');
};

async function main() {
  for (const simd of [true, false]) {
    for (const { name } of SCENES) {
      const scene = await createScene(name, { count: COUNT, simd });
      run(scene, STEPS);
      say(`${name} simd=${scene.world.engine.simd} ${scene.world.hash()}`);
    }
    const world = new World({ ...CHURN_OPTIONS, capacity: CHURNED, simd });
    say(`churn simd=${world.engine.simd} ${churn(world, 30)}`);
  }
}

main().catch((error) => say(`${error}\n${error.stack}`));
