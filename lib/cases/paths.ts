export type Key = string | number;

/** Stands for every item of a list. */
export const ANY_ITEM = Symbol("[*]");
export type Pattern = (Key | typeof ANY_ITEM)[];

const NAME = /^[\p{L}_$][\p{L}\d_$-]*$/u;
const SEGMENT =
  /(?:^|(?<!^)\.)([\p{L}\d_$-]+)|\[(\d{1,9}|\*|"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}|[\x7f-\x9f])*")\]/guy;

/** Reads `items[*].id` or `headers["a b"]`. Undefined for anything else. */
export function parsePath(text: string): Pattern | undefined {
  const segments = [...text.matchAll(SEGMENT)];
  if (text === "" || segments.map(([whole]) => whole).join("") !== text) return undefined;
  return segments.map(([, name, inner = ""]) => {
    if (name !== undefined) return name;
    return inner === "*" ? ANY_ITEM : inner.startsWith('"') ? (JSON.parse(inner) as string) : Number(inner);
  });
}

/** In the form that `parsePath` reads, so that a mismatch's path can be ignored as it stands. */
export const formatPath = (keys: readonly Key[]) =>
  keys
    .map((key, at) =>
      typeof key === "string" && NAME.test(key) ? (at === 0 ? key : `.${key}`) : `[${JSON.stringify(key)}]`,
    )
    .join("");
