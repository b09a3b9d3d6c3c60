import { stripVTControlCharacters } from "node:util";

const READ_CHARS = 1000;
const PATTERN_CHARS = 200;

/** What differs between two failures with one cause, and what stands in for it. The order matters. */
const PARTICULARS: [RegExp, string][] = [
  [/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, "<id>"],
  [/\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?)?/g, "<time>"],
  [/(\bhttps?:\/\/)(?:[^\s/@]*@)?([\w.-]+)[^\s"'<>)]*/g, "$1$2"],
  [/(?:\/(?:private\/)?(?:tmp|var\/folders)\/|[A-Z]:\\\S*?\\Temp\\)[^\s"':]+/g, "<path>"],
  [/\b0x[\da-f]+\b|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,}\b/gi, "<id>"],
  // What an assertion compared. Other quoted text, such as a selector or a property, tells causes apart.
  [
    /\b(expected|received|actual|got|was|to (?:be|equal))(:? ?)(?:"[^"]*"|'[^']*'|<(?!id>|time>)[^<>]*>)/gi,
    "$1$2<value>",
  ],
  // An HTTP status is a cause of its own.
  [/(?<!\b(?:HTTP|status|code):? )(?<![\w.])-?\d+(?:[.,]\d+)*/gi, "<n>"],
  [/\s+/g, " "],
];

/** PHPUnit opens each message with the name of its test, which would give every test a cause of its own. */
const OWN_NAME = /^[\w\\]+::\w+(?: with data set .*)?$/;

/** A failure's first line without its particulars, so that one cause makes one group. */
export function patternOf(message: string) {
  const lines = stripVTControlCharacters(message.slice(0, READ_CHARS))
    .trim()
    .split(/\s*[\r\n]\s*/);
  if (lines.length > 1 && OWN_NAME.test(lines[0] ?? "")) lines.shift();
  // A line that ends in a colon only announces the next.
  const lead = lines.slice(0, lines[0]?.endsWith(":") ? 2 : 1).join(" ");
  return PARTICULARS.reduce((text, [found, mark]) => text.replace(found, mark), lead).slice(0, PATTERN_CHARS);
}
