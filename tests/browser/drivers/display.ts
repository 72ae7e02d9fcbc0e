import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts a virtual screen. Gives the environment that puts a program's windows on it. */
export async function startDisplay(): Promise<{ env: NodeJS.ProcessEnv; stop(): void }> {
  // Xvfb finds a free display, and prints its number once it takes connections.
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  if (!Buffer.isBuffer(number)) throw new Error(`Xvfb ended with code ${number}`);
  return {
    env: { ...process.env, DISPLAY: `:${Number(number)}`, WAYLAND_DISPLAY: undefined, GDK_BACKEND: 'x11' },
    stop: () => void server.kill(),
  };
}
