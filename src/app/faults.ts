/** Tells the app's own uncaught errors from those of extensions and other scripts that share its window. */

/** Where the app's scripts are served from. Another's is at an address of its own, or inline at the page's. */
const SCRIPTS = import.meta.url.slice(0, import.meta.url.lastIndexOf('/') + 1);
/** A script's address in a stack trace. WebAssembly belongs to the script that called it. */
const SCRIPT_IN_STACK = /(?<![\w-])(?!wasm:)[\w-]+:\/\/\S+/;

export function listenForFaults(fail: (cause: unknown) => void): void {
  const judge = (cause: unknown, file = ''): void => {
    if (cause && [file, throwerOf(cause)].some((script) => script?.startsWith(SCRIPTS))) fail(cause);
  };
  window.addEventListener('error', (event) => judge(event.error, event.filename));
  window.addEventListener('unhandledrejection', (event) => judge(event.reason));
}

function throwerOf(cause: unknown): string | undefined {
  // The message, with which some browsers begin the trace, may quote an address too.
  return cause instanceof Error
    ? cause.stack?.replace(cause.message, '').match(SCRIPT_IN_STACK)?.[0]
    : undefined;
}
