import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { messageOf } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { Mistake } from "./problem";
import { shorten } from "./values";

// Matching takes time in proportion to the text times the program, and a repeat such as {1000} multiplies the latter.
const LARGEST_PROGRAM = 5000;

const compiled = new LRUCache<string, RE2JS>({ max: 100 });

/** A user's regular expression, which then matches in linear time. */
export function compilePattern(source: string): { test(text: string): boolean } {
  let pattern = compiled.get(source);
  if (pattern) return pattern;
  try {
    if (source.length > LIMITS.patternChars) throw new Error(`it is longer than ${LIMITS.patternChars} characters`);
    pattern = RE2JS.compile(RE2JS.translateRegExp(source));
    if (pattern.programSize() > LARGEST_PROGRAM) throw new Error("it repeats too much");
  } catch (error) {
    throw new Mistake(
      "INVALID_PATTERN",
      `The pattern "${shorten(source)}" cannot be used: ${shorten(messageOf(error), 120)}.`,
      "Use RE2 syntax, which has no lookaround and no backreferences.",
    );
  }
  compiled.set(source, pattern);
  return pattern;
}
