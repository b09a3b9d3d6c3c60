// Encoders differ in which characters they escape and how, so a secret is looked for in the text with escapes undone.
// A library's decoder would not do: it cannot say where in the original a character came from.

interface Escaping {
  pattern: RegExp;
  undo(escape: string): string;
}

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" };
const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

const ESCAPINGS: Escaping[] = [
  {
    // One character's UTF-8 bytes in a URL.
    pattern: /%(?:[0-7][\da-f]|[c-f][\da-f](?:%[89ab][\da-f]){1,3})/gi,
    undo: (escape) =>
      escape.length === 3
        ? String.fromCharCode(parseInt(escape.slice(1), 16))
        : Buffer.from(escape.replaceAll("%", ""), "hex").toString(),
  },
  {
    pattern: /\\(?:u[\da-fA-F]{4}|["'\\/bfnrt])/g,
    undo: (escape) =>
      escape.length > 2
        ? String.fromCharCode(parseInt(escape.slice(2), 16))
        : (CONTROLS[escape.slice(1)] ?? escape.slice(1)),
  },
  {
    pattern: /&(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});/g,
    undo: (escape) => ENTITIES[escape] ?? String.fromCodePoint(Number(`0${escape.slice(2, -1)}`)),
  },
  // The line breaks in wrapped base64.
  { pattern: /\r?\n(?<=[\w+/]{60}\r?\n)/g, undo: () => "" },
];

/** Such as JSON, in a form field, in an error that is JSON. */
const MOST_LAYERS = 3;

export interface Reading {
  text: string;
  /** Turns ascending offsets in this text into offsets in the original. */
  inOriginal(offsets: number[]): number[];
}

function offsetsBefore({ pattern, undo }: Escaping, escaped: string, offsets: number[]): number[] {
  const escapes = escaped.matchAll(pattern);
  let next = escapes.next();
  let shift = 0;
  return offsets.map((offset) => {
    for (; !next.done && next.value.index - shift < offset; next = escapes.next()) {
      shift += next.value[0].length - undo(next.value[0]).length;
    }
    return offset + shift;
  });
}

/** The text as it stands, and each different text that undoing its layers of escapes gives. */
export function* readingsOf(original: string): Generator<Reading> {
  let layer: Reading[] = [{ text: original, inOriginal: (offsets) => offsets }];
  yield* layer;
  if (!/[%\\&\n]/.test(original)) return;
  const seen = new Set([original]);
  for (let depth = 0; depth < MOST_LAYERS; depth++) {
    layer = layer.flatMap((outer) =>
      ESCAPINGS.flatMap((escaping): Reading[] => {
        const text = outer.text.replace(escaping.pattern, escaping.undo);
        if (seen.has(text)) return [];
        seen.add(text);
        return [{ text, inOriginal: (offsets) => outer.inOriginal(offsetsBefore(escaping, outer.text, offsets)) }];
      }),
    );
    yield* layer;
  }
}
