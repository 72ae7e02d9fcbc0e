import { build, type Rolldown } from 'vite';

/** A module and all that it imports, as a Vite project would ship it. */
export async function minify(input: string): Promise<string> {
  const rolldownOptions = { input, preserveEntrySignatures: 'strict' } as const;
  const built = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions },
  });
  return (built as Rolldown.RolldownOutput).output[0].code;
}
