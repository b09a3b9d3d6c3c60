// Encoders differ in which characters they escape and how, so a secret is looked for in the text with escapes undone.
// A library's decoder would not do: it cannot say where in the original a character came from.

interface Escaping {
  /** Every escape holds this, and most texts do not. */
  sign: string;
  pattern: RegExp;
  undo(escape: string): string;
}

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" };
const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

/** The line breaks in wrapped base64. */
export const WRAP = /\r?\n(?<=[\w+/]{60}\r?\n)/;

const ESCAPINGS: Escaping[] = [
  {
    // One character's UTF-8 bytes in a URL.
    sign: "%",
    pattern: /%(?:[0-7][\da-f]|[c-f][\da-f](?:%[89ab][\da-f]){1,3})/gi,
    undo: (escape) =>
      escape.length === 3
        ? String.fromCharCode(parseInt(escape.slice(1), 16))
        : Buffer.from(escape.replaceAll("%", ""), "hex").toString(),
  },
  {
    sign: "\\",
    pattern: /\\(?:u[\da-fA-F]{4}|["'\\/bfnrt])/g,
    undo: (escape) =>
      escape.length > 2
        ? String.fromCharCode(parseInt(escape.slice(2), 16))
        : (CONTROLS[escape.slice(1)] ?? escape.slice(1)),
  },
  {
    sign: "&",
    pattern: /&(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});/g,
    undo: (escape) => ENTITIES[escape] ?? String.fromCodePoint(Number(`0${escape.slice(2, -1)}`)),
  },
  { sign: "\n", pattern: new RegExp(WRAP, "g"), undo: () => "" },
];

/** Such as JSON, in a form field, in an error that is JSON. */
const MOST_LAYERS = 3;

export interface Reading {
  text: string;
  layers: number;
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
export function readingsOf(original: string): Reading[] {
  const readings: Reading[] = [{ text: original, layers: 0, inOriginal: (offsets) => offsets }];
  // The loop also reaches the readings that it adds.
  for (const outer of readings) {
    if (outer.layers === MOST_LAYERS) break;
    for (const escaping of ESCAPINGS) {
      if (!outer.text.includes(escaping.sign)) continue;
      const text = outer.text.replace(escaping.pattern, escaping.undo);
      if (readings.some((known) => known.text === text)) continue;
      const inOriginal = (offsets: number[]) => outer.inOriginal(offsetsBefore(escaping, outer.text, offsets));
      readings.push({ text, layers: outer.layers + 1, inOriginal });
    }
  }
  return readings;
}
