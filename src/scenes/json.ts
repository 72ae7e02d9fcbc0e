/** Reads JSON as people write it, with comments and trailing commas, and says where a fault is. */
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';

/** Turns the text in a field, or in that field's list, into its value. */
export type Respell = (field: string, text: string) => unknown;

export function parseJson(text: string, respell: Respell = (_, same) => same): unknown {
  const toValue = ({ type, value, children = [] }: Node, field: string): unknown => {
    if (type === 'string') return respell(field, value);
    if (type === 'array') return children.map((item) => toValue(item, field));
    if (type !== 'object') return value;
    const pairs = children.map((property) => property.children as Node[]);
    // Scripts write null for a field that they leave out.
    const given = pairs.filter(([, node]) => node.type !== 'null');
    return Object.fromEntries(given.map(([name, node]) => [name.value, toValue(node, name.value)]));
  };
  const errors: ParseError[] = [];
  try {
    // A space in place of a byte order mark keeps the columns.
    const root = parseTree(text.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true });
    if (root && errors.length === 0) return toValue(root, '');
  } catch (error) {
    throw new SyntaxError('it is nested too deeply', { cause: error });
  }
  const [{ error, offset }] = errors;
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const fault = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
  throw new SyntaxError(
    `${fault.toLowerCase()} at line ${lines.length}, column ${lines[lines.length - 1].length + 1}`,
  );
}
