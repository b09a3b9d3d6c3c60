import { z } from "zod";
import type { Operation } from "./define";

type ObjectSchema = z.core.JSONSchema.BaseSchema & {
  type: "object";
  properties: Record<string, z.core.JSONSchema.BaseSchema>;
};

export function toJsonSchema(schema: z.ZodType, io: "input" | "output") {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ jsonSchema }) {
      // These only spend a client's tokens: the format says the same, and nobody counts that high.
      if (jsonSchema.format) delete jsonSchema.pattern;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      // A result may gain fields in a later release.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return rest as ObjectSchema;
}

const cache = new Map<Operation, { input: ObjectSchema; output: ObjectSchema }>();

/** An operation's arguments and result as JSON Schema, for MCP, OpenAPI and the reference. */
export function schemasOf(operation: Operation) {
  let schemas = cache.get(operation);
  if (!schemas) {
    schemas = { input: toJsonSchema(operation.input, "input"), output: toJsonSchema(operation.output, "output") };
    cache.set(operation, schemas);
  }
  return schemas;
}
