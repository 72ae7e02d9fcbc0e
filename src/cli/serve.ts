/** Serves the built app to this machine only, with the headers that let the physics use threads. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { formatSceneFile } from '../scenes/index.ts';
import { readScene } from './files.ts';
import { ISOLATION_HEADERS } from './isolation.ts';

const HOST = '127.0.0.1';

export interface ServeOptions {
  folder: string;
  /** 0 takes any free one. */
  port: number;
  /** The path of a scene file, served as scene.json beside the app. The address that is returned opens it. */
  scene?: string;
}

export async function serve({ folder, port, scene }: ServeOptions): Promise<{ url: string; close(): void }> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Error(`The app is missing from ${folder}. Run "npm run build" first.`);
  }
  // sirv lists the folder once and answers from that list alone, so no path can lead out of it.
  const files = sirv(folder, { etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    if (!scene || request.url?.split('?')[0] !== '/scene.json') return files(request, response);
    void sendScene(scene, response);
  });
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is already in use' : `can't be used (${message})`;
    throw new Error(`Port ${port} ${cause}. Choose another with --port N, or any free one with --port 0.`);
  }
  const query = scene ? '?stress=file&src=scene.json' : '';
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/${query}`,
    close(): void {
      server.close().closeAllConnections();
    },
  };
}

/** The file is read at each request, so that a reload shows an edit, or what is wrong with it. */
async function sendScene(path: string, response: ServerResponse): Promise<void> {
  const [status, type, body] = await readScene(path).then(
    (file) => [200, 'application/json', formatSceneFile(file)] as const,
    (error: Error) => [422, 'text/plain', error.message] as const,
  );
  const headers = { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' };
  response.writeHead(status, headers).end(body);
}
