/** Reads a versioned JSON document, and explains a fault by the name of the field that holds it. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import * as v from 'valibot';
import { parseJson, type Respell } from './json.ts';

export interface DocumentFormat<Output> {
  /** What to call the document in a message, such as "scene file". */
  kind: string;
  version: number;
  maxBytes: number;
  schema: v.GenericSchema<unknown, Output>;
  /** For a format that people write by hand. */
  respell?: Respell;
}

/** Enough of a bad value to recognise it by. */
const MAX_QUOTED = 60;
/** Faults listed in one message. */
const MAX_FAULTS = 4;

const TYPE_NAMES: Record<string, string> = {
  Array: 'a list',
  Object: 'an object',
  boolean: 'true or false',
  number: 'a number',
  string: 'text',
};

export function shorten(text: string): string {
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
}

/** Refuses a document by its size, so that callers needn't read it first. */
export function checkSize(format: DocumentFormat<unknown>, bytes: number): void {
  if (bytes <= format.maxBytes) return;
  throw new RangeError(
    `A ${format.kind} may hold at most ${format.maxBytes / 1024} KB, and this one has ${Math.ceil(bytes / 1024)} KB.`,
  );
}

/** Puts a file's name before the message of an error that it caused. */
export function blame(name: string, cause: unknown): Error {
  return new Error(`${name}: ${(cause as Error).message}`, { cause });
}

/** Reads UTF-8, or UTF-16 with a byte order mark, which is what `>` writes in Windows PowerShell. */
export function decodeDocument<Output>(format: DocumentFormat<Output>, bytes: Uint8Array): Output {
  checkSize(format, bytes.length);
  return parseDocument(format, legacyHookDecode(bytes));
}

export function parseDocument<Output>(format: DocumentFormat<Output>, text: string): Output {
  checkSize(format, text.length);
  let data: unknown;
  try {
    data = parseJson(text, format.respell);
  } catch (error) {
    throw new SyntaxError(`The ${format.kind} isn't valid JSON: ${(error as Error).message}.`);
  }
  return checkDocument(format, data);
}

export function checkDocument<Output>(
  { kind, version, schema }: DocumentFormat<Output>,
  data: unknown,
): Output {
  // A newer document would be reported as a heap of unknown fields, which hides the cause.
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(version)) }), data)) {
    throw new RangeError(
      `The ${kind} has version ${data.version}, and this Shellstorm reads version ${version}. Update Shellstorm.`,
    );
  }
  const result = v.safeParse(schema, data, { abortPipeEarly: true });
  if (result.success) return result.output;
  const faults = result.issues.map(describe);
  const more = faults.length > MAX_FAULTS ? `; and ${faults.length - MAX_FAULTS} more` : '';
  throw new TypeError(`The ${kind} can't be used: ${faults.slice(0, MAX_FAULTS).join('; ')}${more}.`);
}

function describe(issue: v.BaseIssue<unknown>): string {
  const steps = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  const field = shorten(steps.join('').slice(1)) || 'the top level';
  const expected = issue.expected ?? '';
  if (expected === 'never') return `${field} is not a known field`;
  if (issue.received === 'undefined') return `${field} is missing`;
  const choices = expected.replace(/^\((.*)\)$/, 'one of $1').replaceAll(' | ', ', ');
  const rule = issue.message.startsWith('must')
    ? issue.message
    : `must be ${TYPE_NAMES[expected] ?? choices}`;
  const isAboutMany = issue.kind === 'validation' && issue.input instanceof Object;
  return isAboutMany ? `${field} ${rule}` : `${field} ${rule}, got ${shorten(issue.received)}`;
}
