// The specs of all types as one flat set of arguments.
import { z } from "zod";
import type { Transaction } from "@/db/client";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import { requireSmall } from "../check";
import { type CASE_KINDS, CASE_TYPES, type CaseType, kindOf } from "./all";

type SchemaOf<Type extends CaseType> = (typeof CASE_KINDS)[Type]["spec"];
export type SpecOf<Type extends CaseType> = z.output<SchemaOf<Type>>;
export type AnySpec = SpecOf<CaseType>;

type Shapes = SchemaOf<CaseType>["shape"];
type FieldIn<Shape> = Shape extends unknown ? keyof Shape : never;
type SpecFields = {
  [Field in FieldIn<Shapes>]: z.ZodOptional<Extract<Shapes, Record<Field, z.ZodType>>[Field]>;
};

const shapeOf = (type: CaseType) => kindOf(type).spec.shape as Record<string, z.ZodType>;
const typesWith = (field: string) => CASE_TYPES.filter((type) => field in shapeOf(type));

/** A default is left to the type's own schema: here it would overwrite what an update does not mention. */
function asArgument(field: string, schema: z.ZodType) {
  const bare = schema instanceof z.ZodDefault ? (schema.unwrap() as z.ZodType) : schema;
  return bare
    .optional()
    .describe(`${typesWith(field).join(", ")}. ${schema.description ?? bare.description ?? ""}`.trim());
}

export const specFields = Object.fromEntries(
  CASE_TYPES.flatMap((type) => Object.entries(shapeOf(type))).map(([field, schema]) => [
    field,
    asArgument(field, schema),
  ]),
) as SpecFields;

/** The fields that were passed. Refuses one that belongs to other types. */
export function fieldsFor(type: CaseType, changes: object) {
  const given = Object.entries(changes).filter(([field, value]) => field !== "teamId" && value !== undefined);
  for (const [field] of given) {
    if (field in shapeOf(type)) continue;
    throw new Refusal(
      "INVALID_INPUT",
      `${field}: Only for a case of the type ${typesWith(field).join(" or ") || "WORKFLOW"}, and this one is ${type}.`,
      `A ${type} case takes ${Object.keys(shapeOf(type)).join(", ")}. Its type is set by create_test_case.`,
    );
  }
  return Object.fromEntries(given);
}

/** For a case that has no workflow: the spec with `changes` laid over it. */
export async function checkOwnSpec(tx: Transaction, caller: Caller, type: CaseType, changes: object, old?: AnySpec) {
  const kind = kindOf(type);
  const spec = parseInput(kind.spec, { ...old, ...fieldsFor(type, changes) });
  requireSmall(spec);
  await kind.check?.(spec, { tx, caller });
  return spec as AnySpec;
}
