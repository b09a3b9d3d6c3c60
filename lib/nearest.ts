import { closest } from "fastest-levenshtein";

// Edit distance is quadratic, and no name of ours is anywhere near this long.
const LONGEST_NAME = 64;

/** The known name most like a mistyped one, for "did you mean". */
export function nearest(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const plain = (text: string) => text.slice(0, LONGEST_NAME).toLowerCase().replaceAll("_", "");
  const plainNames = known.map(plain);
  return known[plainNames.indexOf(closest(plain(name), plainNames))];
}
