/** A part of the app that didn't load. A browser remembers that failure, and tries again only after a reload. */
export class LoadError extends Error {}

export function failToLoad(cause: unknown): never {
  throw new LoadError(`A part of it couldn't be loaded. Check the connection, and try again.\n${cause}`, {
    cause,
  });
}
