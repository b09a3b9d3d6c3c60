// What the prompt and the agent share: their params, a turn with the model, and reading its last answer.
import { z } from "zod";
import { StepFailure } from "@/lib/engine/failure";
import { compileJsonSchema } from "@/lib/engine/json-schema";
import type { StepContext, Use } from "@/lib/engine/kind";
import { type Report, reportMistake } from "@/lib/engine/problem";
import { shorten, type Value } from "@/lib/engine/values";
import { jsonObject } from "@/lib/fields";
import { isJsonObject, type Json, type JsonObject, parseKeepingIds } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { DEFAULT_MODEL, modelName } from "@/lib/models/providers";
import type { Answer, Turn } from "@/lib/models/turn";
import { editor } from "../editors";

export const objectSchema = jsonObject
  .refine(({ type }) => type === "object", 'Expected a schema with "type": "object"')
  .meta(editor("schema"));

export const askingParams = z.strictObject({
  prompt: z
    .string()
    .min(1, "Must not be empty")
    .meta(editor("prose"))
    .describe("What the model is asked. It may hold no secret."),
  system: z.string().meta(editor("prose")).optional().describe("Standing instructions."),
  model: modelName
    .meta(editor("model"))
    .optional()
    .describe("From list_models, with no template. Default: the workspace's default."),
  outputSchema: objectSchema
    .optional()
    .describe("JSON Schema of an object. The answer must fit it, and becomes `data`."),
  maxOutputTokens: z.int().min(1).max(LIMITS.modelOutputTokens).default(4096).describe("For each answer."),
  temperature: z.number().min(0).max(2).optional(),
});
type AskingParams = z.output<typeof askingParams>;

export const modelUsed = ({ model }: JsonObject): Use[] => [
  { type: "model", name: typeof model === "string" ? model : DEFAULT_MODEL },
];

const checkers = new WeakMap<JsonObject, ReturnType<typeof compileJsonSchema>>();

/** Schemas are taken as written, so a revision hands each run the same object and it is compiled once. */
export function checkerFor(schema: JsonObject, subject: string) {
  const checker = checkers.get(schema) ?? compileJsonSchema(schema, subject);
  checkers.set(schema, checker);
  return checker;
}

export function checkSchema(schema: Value, subject: string, report: Report): void {
  if (isJsonObject(schema)) reportMistake(report, () => checkerFor(schema, subject));
}

export async function takeTurn(
  context: Pick<StepContext, "perform">,
  { model, system, outputSchema, maxOutputTokens, temperature }: AskingParams,
  conversation: Pick<Turn, "messages" | "tools" | "continues">,
) {
  const turn: Turn = { model, system, outputSchema, maxOutputTokens, temperature, ...conversation };
  return (await context.perform("model", turn as JsonObject)) as Answer;
}

/** Some models put JSON in a Markdown code block, whatever they are told. */
const unfenced = (text: string) => /^```(?:json)?\n([^]*)```$/.exec(text.trim())?.[1] ?? text;

/** `{text}`, or `{data}` where there is a schema. */
export function readAnswer({ text }: Answer, { outputSchema }: AskingParams): JsonObject {
  const unusable = (why: string) =>
    new StepFailure("SERVICE_ERROR", `The model's answer ${why}`, {
      hint: "Make the prompt clearer, or give the step a retry.",
    });
  if (text.trim() === "") throw unusable("is empty.");
  if (!outputSchema) return { text };
  let data: Json;
  try {
    data = parseKeepingIds(unfenced(text));
  } catch {
    throw unusable(`is not JSON: ${shorten(text, 200)}`);
  }
  const fault = checkerFor(outputSchema, "answer")(data);
  if (fault !== undefined) throw unusable(`does not fit outputSchema: ${fault}.`);
  return { data };
}
