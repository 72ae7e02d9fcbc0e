import { Input } from '../../src/index.ts';

/** Runs a game's real rules without a browser. Drive `input`, call `step`, then read `events` and `results`. */
export async function play(game, { seed = 1, field = game.field, engine = { threads: 1 }, ...more } = {}) {
  const events = [];
  const results = [];
  const report = {
    event: (name, pitch = 1, strength = 1) => events.push({ name, pitch, strength }),
    finish: (result) => results.push(result),
  };
  const input = new Input(game.bindings);
  const rules = await game.createRules({ seed, report, field, engine, ...more });
  const step = (count = 1) => {
    for (let i = 0; i < count; i++) rules.step(input.snapshot());
  };
  return { rules, input, events, results, step };
}
