import { urlEncode } from "./functions";
import { isPlaceholder, templateError, type Evaluate } from "./scope";
import { checkLength, toText } from "./text";

export interface Hole {
  evaluate: Evaluate;
  isSecret: boolean;
}

const BEFORE_PATH = /^[a-z]*:?\/{0,2}$|^[a-z]+:\/\/[^/?#]{0,300}$/i;
const WHOLE_HOST = /^[\w.-]+(:\d+)?$/;
const HOST_LABEL = /^[\w-]+$/;
const HOST_GOES_ON = /^[\w-]*\./;
const NO_SEGMENT = /^(\.|%2e){0,2}$/i;

/** A value may be the host, the port or a label. It can never add to a host that is written out, and so name another. */
function inHost(before: string, text: string, after: string | Hole | undefined): string {
  if (/[/@.]$/.test(before) ? WHOLE_HOST.test(text) : text === "") return text;
  if (before.endsWith(":") && /^\d+$/.test(text)) return text;
  if (HOST_LABEL.test(text) && typeof after === "string" && HOST_GOES_ON.test(after)) return text;
  throw templateError(
    "A value in the URL's host is empty or would change the address.",
    "Write the / before a path yourself, as in https://example.com/users/{{ 1.id }}.",
  );
}

/** Encoding does not help here: a URL parser reads %2E%2E as .. too. */
function checkSegments(url: string, offsets: number[]): void {
  const [path = ""] = url.split(/[?#]/, 1);
  let end = -1;
  for (const offset of offsets) {
    if (offset <= end) continue;
    end = path.indexOf("/", offset);
    if (end === -1) end = path.length;
    if (NO_SEGMENT.test(path.slice(path.lastIndexOf("/", offset - 1) + 1, end))) {
      throw templateError('A value in the URL\'s path is empty, "." or "..", so the URL would name something else.');
    }
  }
}

/** A leading value is the base and is kept as it is. Every other is encoded for its place. */
export function compileUrl(parts: readonly (string | Hole)[]): Evaluate<string> {
  return (scope) => {
    let url = "";
    let inQuery = false;
    const pathValues: number[] = [];
    for (const [place, part] of parts.entries()) {
      let text = typeof part === "string" ? part : toText(part.evaluate(scope));
      const isMarker =
        typeof part !== "string" && ((part.isSecret && !scope.revealsSecrets) || isPlaceholder(text, scope));
      if (typeof part !== "string" && place > 0 && !isMarker) {
        if (!inQuery && url.length < 400 && BEFORE_PATH.test(url)) text = inHost(url, text, parts[place + 1]);
        else {
          if (!inQuery) pathValues.push(url.length);
          text = urlEncode(text);
        }
      }
      inQuery ||= !isMarker && /[?#]/.test(text);
      checkLength(url.length + text.length);
      url += text;
    }
    checkSegments(url, pathValues);
    scope.built(url.length);
    return url;
  };
}
