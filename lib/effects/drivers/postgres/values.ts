// PostgreSQL's text for a value, as JSON that has lost nothing.
import { StepFailure } from "@/lib/engine/failure";
import { type Json, nestsDeeperThan, quoteNumbers } from "@/lib/json";
import { LIMITS } from "@/lib/limits";

type Parse = (text: string) => Json;

const asText: Parse = (text) => text;
const integer: Parse = (text) => (Number.isSafeInteger(Number(text)) ? Number(text) : text);
const float: Parse = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** Not through Date, which would drop microseconds and take a time with no zone for the server's own. */
const timestamp: Parse = (text) =>
  text.replace(/^(\d{4}-\d\d-\d\d) (\S+)$/, "$1T$2").replace(/(T[\d:.]+[+-]\d\d)$/, "$1:00");

const digitsOf = (number: string) => /[1-9](\d*[1-9])?/.exec(number.replace(/e.*|[.-]/gi, ""))?.[0];

const wouldBeRounded = (number: string) => digitsOf(number) !== digitsOf(String(Number(number)));

function json(text: string): Json {
  const value = JSON.parse(quoteNumbers(text, wouldBeRounded)) as Json;
  if (!nestsDeeperThan(value, LIMITS.jsonDepth)) return value;
  throw new StepFailure("LIMIT_EXCEEDED", `A JSON value nests more than ${LIMITS.jsonDepth} levels deep.`);
}

/** Each built-in type's ID, and that of its array. Any other type stays as PostgreSQL writes it. */
const TYPES: Record<string, [id: number, arrayId: number, Parse]> = {
  boolean: [16, 1000, (text) => text === "t"],
  smallint: [21, 1005, integer],
  integer: [23, 1007, integer],
  bigint: [20, 1016, integer],
  real: [700, 1021, float],
  double: [701, 1022, float],
  numeric: [1700, 1231, asText],
  json: [114, 199, json],
  jsonb: [3802, 3807, json],
  date: [1082, 1182, asText],
  timestamp: [1114, 1115, timestamp],
  timestamptz: [1184, 1185, timestamp],
  name: [19, 1003, asText],
  text: [25, 1009, asText],
  char: [1042, 1014, asText],
  varchar: [1043, 1015, asText],
  uuid: [2950, 2951, asText],
};

type Nested = string | null | Nested[];

export function parserFor(typeId: number, splitArray: (text: string) => Nested): Parse {
  const [id, , parse = asText] = Object.values(TYPES).find((type) => type.includes(typeId)) ?? [typeId];
  const each = (item: Nested): Json => (Array.isArray(item) ? item.map(each) : item === null ? null : parse(item));
  return id === typeId ? parse : (text) => each(splitArray(text));
}
