#!/usr/bin/env node
/** The `shellstorm` command. Results go to standard output; progress and errors go to standard error. */
import { run } from './run.ts';

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error(`shellstorm: ${(error as Error).message}`);
  process.exitCode = 1;
}
