import { readingsOf, WRAP } from "./escapes";
import { formsOf } from "./forms";
import { type Mask, maskFor, type NamedSecret } from "./mask";

/** What an unfinished escape, a run of base64 or half a character can end in. */
const IN_WORD = new RegExp(`[!-~\\r\\ud800-\\udbff]|${WRAP.source}`, "y");

const LONG_WORD = 8192;

function startOfLastWord(text: string, end: number) {
  if (text[end] === " ") return end;
  let start = end;
  for (; start > 0; start--) {
    IN_WORD.lastIndex = start - 1;
    if (!IN_WORD.test(text)) break;
  }
  return start;
}

/** Where the end of `original` begins to spell one of these, in any escaping. Its length, where it does not. */
function startOfUnfinished(original: string, forms: string[]) {
  let start = original.length;
  for (const { text, inOriginal } of readingsOf(original)) {
    for (const form of forms) {
      let at = text.indexOf(form.charAt(0), text.length - form.length + 1);
      while (at !== -1 && !form.startsWith(text.slice(at))) at = text.indexOf(form.charAt(0), at + 1);
      if (at !== -1) start = Math.min(start, inOriginal([at])[0] ?? 0);
    }
  }
  return start;
}

/** A text that keeps beginning a secret anew is held back whole, so that searching it stays quick. */
const MOST_STEPS_BACK = 8;

function lengthOfSafe(text: string, forms: string[]) {
  for (let step = 0, end = text.length; step < MOST_STEPS_BACK; step++) {
    const cut = startOfLastWord(text, end);
    end = startOfUnfinished(text.slice(0, cut), forms);
    if (end === cut) return cut;
  }
  return 0;
}

/**
 * Text that arrives in pieces, any of which may end in the middle of a secret. It gives out whole words, and holds
 * back whatever could still turn out to be one. Nothing is searched until somebody reads.
 */
export class StreamedText {
  private pending = "";
  private released = "";
  private ended = false;
  /** How long `pending` must be before it is searched again. */
  private worthSearching = 1;
  private search: { mask: Mask; forms: string[] } | undefined;

  constructor(private readonly secrets: NamedSecret[]) {}

  add(piece: string): void {
    this.pending += piece;
  }

  /** Only for a text that is whole: one that broke off may end in half a secret. */
  end(): void {
    this.ended = true;
  }

  /** All that is safe so far, masked. Each answer begins with the one before. */
  read(): string {
    const { pending, secrets } = this;
    if (pending.length < (this.ended ? 1 : this.worthSearching)) return this.released;
    const { mask, forms } = (this.search ??= {
      mask: maskFor(secrets),
      forms: secrets.flatMap(({ value }) => formsOf(value).map(({ text }) => text)),
    });
    const safe = this.ended ? pending.length : lengthOfSafe(pending, forms);
    this.pending = pending.slice(safe);
    // Searching one endless word anew at each read would take quadratic time.
    this.worthSearching = this.pending.length * (this.pending.length > LONG_WORD ? 2 : 1) + 1;
    return (this.released += mask(pending.slice(0, safe)));
  }
}
