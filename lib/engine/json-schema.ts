import { Ajv2020, type Options } from "ajv/dist/2020.js";
import { messageOf } from "@/lib/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import { Budget } from "./compile/budget";
import { compilePattern } from "./pattern";
import { Mistake } from "./problem";
import { identityOf, shorten } from "./values";

// References can nest so that the work doubles at each level, so each one that is followed is counted.
const MOST_REFERENCES = 200_000;
const COUNTED = "x-counted";
const REFERENCE_KEYWORDS = ["$ref", "$dynamicRef", "$recursiveRef"];

function linearPatterns() {
  const budget = new Budget();
  const engine = (source: string) => {
    budget.spendOnPattern();
    // Ajv tells patterns apart by their text.
    return { test: compilePattern(source).test, toString: () => source };
  };
  return Object.assign(engine, { code: "compilePattern" });
}

const OPTIONS: Options = { strict: false, logger: false, validateFormats: false, ownProperties: true };

let schemaChecker: Ajv2020 | undefined;

const countReferences = (_key: string, value: Json) =>
  isJsonObject(value) && REFERENCE_KEYWORDS.some((keyword) => typeof value[keyword] === "string")
    ? { ...value, [COUNTED]: true }
    : value;

/** The check says what is wrong with a value, or gives undefined. Throws a Mistake where `source` is no schema. */
export function compileJsonSchema(source: JsonObject, subject: string): (value: Json) => string | undefined {
  const { $schema, $async, ...schema } = source;
  let followed = 0;
  // An instance of its own, since Ajv keeps every schema and its $id for good.
  const ajv = new Ajv2020({
    ...OPTIONS,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { regExp: linearPatterns() },
  });
  ajv.addKeyword({
    keyword: COUNTED,
    before: "$dynamicAnchor",
    validate() {
      if (++followed > MOST_REFERENCES) throw new RangeError();
      return true;
    },
  });
  // Ajv's own compares every pair of items.
  ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    errors: false,
    error: { message: "must not have duplicate items" },
    validate: (wanted: boolean, items: Json[]) => !wanted || new Set(items.map(identityOf)).size === items.length,
  });

  try {
    const text = JSON.stringify(schema);
    if (text.length > LIMITS.schemaBytes)
      throw new Error(`it is larger than the limit of ${formatBytes(LIMITS.schemaBytes)}.`);
    const checker = (schemaChecker ??= new Ajv2020(OPTIONS));
    if (!checker.validateSchema(schema)) throw new Error(checker.errorsText(checker.errors, { dataVar: "schema" }));
    const validate = ajv.compile(JSON.parse(text, countReferences) as JsonObject);
    return (value) => {
      followed = 0;
      try {
        return validate(value) ? undefined : shorten(ajv.errorsText(validate.errors, { dataVar: subject }), 500);
      } catch (error) {
        if (error instanceof RangeError) return "the schema's references take too long to follow";
        if (error instanceof Mistake) return error.message;
        throw error;
      }
    };
  } catch (error) {
    throw new Mistake(
      "INVALID_SCHEMA",
      `The schema of the ${subject} cannot be used: ${shorten(messageOf(error), 300)}`,
      'Write JSON Schema 2020-12, such as {"type": "object", "required": ["email"]}.',
    );
  }
}
