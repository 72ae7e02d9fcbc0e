/** The two kinds of worker, behind one face. Node's modules are fetched at run time, so that bundlers don't see them. */

export interface Thread {
  post(message: unknown): void;
  /** Lets the process exit while the worker lives. */
  release(): void;
  stop(): void;
}

const inNode = (): boolean => globalThis.process?.getBuiltinModule !== undefined;

export function countCores(): number {
  if (inNode()) return process.getBuiltinModule('node:os').availableParallelism();
  return globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** A browser with more cores than this keeps one to draw with. With fewer, a step would lose too much. */
const FEW_CORES = 4;

/** The cores that a world takes unless it is told otherwise. */
export function spareCores(): number {
  const cores = countCores();
  return !inNode() && cores > FEW_CORES ? cores - 1 : cores;
}

/** Whether this thread may block. A page's main thread can only spin. */
export function canBlock(): boolean {
  return inNode() || globalThis.document === undefined;
}

/** Why threads can't be used here, or an empty string. */
export function whyNoThreads(): string {
  if (!inNode() && !globalThis.crossOriginIsolated)
    return "The page isn't cross-origin isolated, so it runs on one thread.";
  return globalThis.SharedArrayBuffer ? '' : 'This browser has no shared memory, so it runs on one thread.';
}

export function startThread(source: string, onMessage: () => void, onEnd: (reason: string) => void): Thread {
  if (inNode()) {
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    const worker = new Worker(source, { eval: true, execArgv: [] });
    worker.on('message', onMessage);
    worker.on('error', (error) => onEnd(error.message));
    worker.on('exit', (code) => onEnd(`it exited with code ${code}`));
    return {
      post: (message) => worker.postMessage(message),
      release: () => worker.unref(),
      stop: () => void worker.terminate(),
    };
  }
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url);
  worker.onmessage = onMessage;
  worker.onerror = (event) => onEnd(event.message ?? 'the page may not start workers from blob: URLs');
  const release = (): void => URL.revokeObjectURL(url);
  return {
    post: (message) => worker.postMessage(message),
    release,
    stop: () => {
      worker.terminate();
      release();
    },
  };
}

/** In a worker: hands each message to `handle`, with a way to reply. */
export function receive<Message>(handle: (message: Message, reply: () => void) => void): void {
  const port = inNode() ? process.getBuiltinModule('node:worker_threads').parentPort : globalThis;
  const scope = port as unknown as MessagePort;
  scope.addEventListener('message', (event) => handle(event.data, () => scope.postMessage('ready')));
}
