// The texts that stand for a secret once a service has taken it apart or changed it, before any escaping.
import { unescape } from "node:querystring";
import { LIMITS } from "@/lib/limits";

export interface Form {
  text: string;
  /** In base64, a character at either end may be shared between the secret and what stands next to it. */
  base64?: { sharesFirst: boolean; sharesLast: boolean };
}

/** Shorter pieces of a URL or of JSON are ordinary words more often than they are the secret part. */
const SHORTEST_PIECE = 16;

function stringsInJson(value: string): string[] {
  const found: string[] = [];
  try {
    JSON.parse(value, (_key, item: unknown) => typeof item === "string" && found.push(item));
  } catch {
    return [];
  }
  return found;
}

/** A service sees only the path of a secret URL, the token of "Bearer …" and the fields of a JSON key file. */
function partsOf(value: string): string[] {
  const url = /^https?:/i.test(value) ? URL.parse(value) : null;
  const pieces = url
    ? [...url.pathname.split("/"), ...url.searchParams.values()]
    : value[0] === "{"
      ? stringsInJson(value)
      : [];
  return [
    value.replace(/^(bearer|basic|token) +/i, ""),
    ...(url ? [url.href, url.pathname + url.search, unescape(url.password)] : []),
    ...pieces.filter((piece) => piece.length >= SHORTEST_PIECE),
  ];
}

const spellingsOf = (value: string) => [
  value,
  value.replaceAll(" ", "+"),
  value.replaceAll("+", " "),
  unescape(value),
  // As a host or the name of a header.
  value.toLowerCase(),
  // Headers are read as Latin-1.
  Buffer.from(value).toString("latin1"),
  // A long number loses its last digits when it is parsed.
  /^\d+$/.test(value) ? String(Number(value)) : value,
];

/** Base64 spells the same bytes in three ways, by how many come before them. */
function base64FormsOf(value: string): Form[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.from(" ".repeat(offset) + value);
    const [from, to] = [Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return (["base64", "base64url"] as const).map((alphabet) => ({
      text: bytes.toString(alphabet).slice(from, to),
      base64: { sharesFirst: offset > 0, sharesLast: bytes.length % 3 > 0 },
    }));
  });
}

export function formsOf(value: string): Form[] {
  const trimmed = value.trim();
  const parts = [...new Set([value, trimmed, ...partsOf(trimmed)])];
  const escaped = [JSON.stringify(trimmed).slice(1, -1), encodeURIComponent(trimmed)];
  const derived: Form[] = [
    ...parts.flatMap(spellingsOf).map((text) => ({ text })),
    ...[...new Set([...parts, ...escaped])].flatMap(base64FormsOf),
  ];
  // An integration's password may be short. Its fragments would then match ordinary text.
  const forms = [
    ...(value ? [{ text: value }, { text: Buffer.from(value).toString("base64") }] : []),
    ...derived.filter(({ text }) => text.length >= LIMITS.secretMinChars),
  ];
  return [...new Map(forms.map((form) => [form.text, form])).values()];
}
