/** The scene file's JSON Schema, for editors: the format's own checks, widened to the spellings that it reads. */
import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import { HEX_COLOR } from './fields.ts';
import { SCENE_FORMAT } from './format.ts';
import { COLOR_NAMES } from './spelling.ts';

const NUMBER_AS_TEXT = "^\\s*[+-]?[\\d.][\\d.,_' ]*([eE][+-]?\\d+|[kKmM])?\\s*$";

/** Editors offer the words as completions, and accept them in any letter case. */
function anyCase(words: unknown[]): JsonSchema {
  const letters = words.join('|').replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return { anyOf: [{ enum: words as string[] }, { type: 'string', pattern: `^\\s*(${letters})\\s*$` }] };
}

function widen(schema: JsonSchema): JsonSchema | undefined {
  if (schema.pattern === HEX_COLOR.source) return { anyOf: [schema, { $ref: '#/definitions/colorName' }] };
  if (schema.type === 'boolean') return anyCase([true, false]);
  if (!schema.enum && (schema.type === 'number' || schema.type === 'integer')) {
    return { ...schema, type: [schema.type, 'string'], pattern: NUMBER_AS_TEXT };
  }
  const words = schema.const === undefined ? schema.enum : [schema.const];
  return words && anyCase(words);
}

export function formatSceneSchema(): string {
  // Rules that span several fields, such as the total of repeated pieces, have no form in JSON Schema.
  const derived = toJsonSchema(SCENE_FORMAT.schema, { ignoreActions: ['check', 'raw_check', 'transform'] });
  const widened = JSON.parse(JSON.stringify(derived), (_, node) => {
    const wider = node instanceof Object && widen(node);
    return wider ? { ...wider, default: node.default } : node;
  });
  const schema = {
    ...widened,
    title: 'Shellstorm scene file',
    definitions: { colorName: anyCase(COLOR_NAMES) },
    // Visual Studio Code's own keywords.
    allowComments: true,
    allowTrailingCommas: true,
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
