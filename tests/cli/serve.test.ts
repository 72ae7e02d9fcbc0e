import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve } from '../../src/cli/serve.ts';
import { findScene, formatSceneFile, parseSceneFile } from '../../src/scenes/index.ts';

const parent = mkdtempSync(join(tmpdir(), 'shellstorm-serve-'));
const folder = join(parent, 'app');
const scene = findScene('gas').file;
const path = join(parent, 'mine.json');
let server: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  mkdirSync(folder);
  writeFileSync(join(folder, 'index.html'), 'the app');
  writeFileSync(join(parent, 'outside.txt'), 'private');
  writeFileSync(path, formatSceneFile(scene));
  server = await serve({ folder, port: 0, scene: path });
});

afterAll(() => {
  server.close();
  rmSync(parent, { recursive: true });
});

/** Sends the path as it is written. `fetch` would tidy it first. */
async function request(path) {
  const { hostname, port } = new URL(server.url);
  const [response] = await once(get({ hostname, port, path }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('the app is served on this machine, cross-origin isolated', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?stress=file&src=scene\.json$/);
  expect(await request('/?play=shells')).toMatchObject({
    body: 'the app',
    headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
  });
});

test('the scene is served beside the app, as the file is at that moment', async () => {
  expect(parseSceneFile((await request('/scene.json')).body)).toEqual(scene);
  writeFileSync(path, formatSceneFile({ ...scene, count: -7 }));
  expect(await request('/scene.json')).toMatchObject({
    status: 422,
    body: expect.stringContaining(`${path}: The scene file can't be used: count must be`),
  });
  writeFileSync(path, formatSceneFile({ ...scene, count: 7 }));
  expect(parseSceneFile((await request('/scene.json')).body).count).toBe(7);
});

test.each(['/../outside.txt', '/%2e%2e/outside.txt', '/..%2foutside.txt', '/..\\outside.txt', '/%', '//'])(
  '%s finds nothing',
  async (path) => {
    expect((await request(path)).body).not.toContain('private');
    expect((await request('/')).status).toBe(200);
  },
);

test('a busy port and a missing app are explained', async () => {
  const port = Number(new URL(server.url).port);
  await expect(serve({ folder, port })).rejects.toThrow(`Port ${port} is already in use. Choose another`);
  await expect(serve({ folder: parent, port: 0 })).rejects.toThrow('Run "npm run build" first');
});
