/** Packs the working tree, once in a run of the tests, and installs it as a user would. */
import { cpSync, existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { x } from 'tinyexec';
import { buildOnce } from './build-once.ts';

const ROOT = resolve(import.meta.dirname, '..');

/** What `npm test` and Vitest put in the environment is not in a user's. */
export const env = Object.fromEntries(
  Object.entries(process.env).map(([name, value]) => [
    name,
    /^(NODE_ENV|VITEST|npm_(package|lifecycle))/.test(name) ? undefined : value,
  ]),
);

/** On Windows npm and npx are batch files, which Node's own functions can't start. */
export async function run(cwd, program, ...args) {
  const { exitCode, stdout, stderr } = await x(program, args, { nodeOptions: { cwd, env } });
  if (exitCode !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stderr}\n${stdout}`);
  return stdout;
}

async function packIn(source) {
  // A copy of the working tree, so that the build under test leaves the checkout's own dist/ alone.
  const listed = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of listed.split('\0').filter((each) => each && existsSync(join(ROOT, each)))) {
    cpSync(join(ROOT, path), join(source, path));
  }
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  await run(source, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Copy');
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'), 'junction');
  await run(source, 'npm', 'pack');
}

/** Gives a git repository of the working tree, and the tarball that `npm pack` has made of it. */
export async function pack() {
  const source = await buildOnce('the package', packIn);
  return {
    source,
    tarball: join(
      source,
      readdirSync(source).find((name) => name.endsWith('.tgz')),
    ),
  };
}

export async function install(project, ...args) {
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...args);
}
