import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { messageOf } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { Mistake } from "./problem";
import { shorten } from "./values";

// Matching takes time in proportion to the text times the program, and a repeat such as {1000} multiplies the latter.
const LARGEST_PROGRAM = 5000;
const MOST_WORK = 100_000_000;

interface Pattern {
  /** Throws a Mistake where the text is too long for a pattern of this size. */
  test(text: string): boolean;
}

const compiled = new LRUCache<string, Pattern>({ max: LIMITS.patternsPerWorkflow });

/** A user's regular expression, which then matches in linear time. */
export function compilePattern(source: string): Pattern {
  const known = compiled.get(source);
  if (known) return known;
  let program: RE2JS;
  try {
    if (source.length > LIMITS.patternChars) throw new Error(`it is longer than ${LIMITS.patternChars} characters`);
    program = RE2JS.compile(RE2JS.translateRegExp(source));
    if (program.programSize() > LARGEST_PROGRAM) throw new Error("it repeats too much");
  } catch (error) {
    throw new Mistake(
      "INVALID_PATTERN",
      `The pattern "${shorten(source)}" cannot be used: ${shorten(messageOf(error), 120)}.`,
      "Use RE2 syntax, which has no lookaround and no backreferences.",
    );
  }
  const longestText = Math.floor(MOST_WORK / program.programSize());
  const pattern: Pattern = {
    test(text) {
      if (text.length <= longestText) return program.test(text);
      const message = `The pattern "${shorten(source)}" can search at most ${longestText} characters.`;
      throw new Mistake("INVALID_PATTERN", message, "Shorten the text with slice(), or simplify the pattern.");
    },
  };
  compiled.set(source, pattern);
  return pattern;
}
