// What a workflow's file and the lock file hold.
import { hash } from "node:crypto";
import { z } from "zod";
import { specWith } from "@/lib/cases/check";
import { withoutDefaults } from "@/lib/cases/defaults";
import { type CaseSpec, specSchema } from "@/lib/cases/spec";
import { type Definition, definitionSchema } from "@/lib/engine/definition";
import { identityOf } from "@/lib/engine/values";
import * as fields from "@/lib/fields";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { caseDescription, caseName } from "@/lib/operations/cases/present";

export interface CaseContent {
  name: string;
  description: string;
  spec: CaseSpec;
}
export type FileCase = CaseContent & { id?: number };

export interface WorkflowFile {
  workflowId?: string;
  definition: Definition;
  cases: FileCase[];
}

const caseSchema = z.strictObject({
  id: fields.caseId.optional(),
  name: caseName,
  description: caseDescription.default(""),
  ...specSchema.partial().shape,
});

/** Fills in what the server would, so that a case reads the same before and after it is pushed. */
function filledIn({ id, name, description, ...given }: z.output<typeof caseSchema>, { steps }: Definition): FileCase {
  const spec = specWith(given);
  const keyOf = (stepNumber: number) => steps.find((step) => step.step_number === stepNumber)?.key;
  const mocks = spec.mocks.map((mock) =>
    mock.key || mock.workflowId ? mock : { ...mock, key: keyOf(mock.stepNumber) },
  );
  return { id, name, description, spec: { ...spec, mocks } };
}

export const fileSchema = z
  .strictObject({
    workflowId: fields.workflowId.optional(),
    definition: definitionSchema,
    cases: z.array(caseSchema).max(LIMITS.casesPerWorkflow).default([]),
  })
  .transform((file): WorkflowFile => ({ ...file, cases: file.cases.map((given) => filledIn(given, file.definition)) }));

/** No revision, time or result is in it, so it changes only when its content does. */
export const fileJson = ({ workflowId, definition, cases }: WorkflowFile) => ({
  workflowId,
  definition: definitionSchema.parse(definition),
  cases: cases.map(({ id, name, description, spec }) => ({
    id,
    name,
    description: description || undefined,
    ...withoutDefaults(specSchema.parse(spec)),
  })),
});

/** Layout and the order of keys make no difference to it. */
export const digestOf = (value: unknown) => hash("sha256", identityOf(value as Json)).slice(0, 24);

export const digestOfCase = ({ name, description, spec }: CaseContent) => digestOf({ name, description, spec });

const baseSchema = z.object({
  definition: z.string().optional(),
  cases: z.record(z.string(), z.object({ digest: z.string(), updatedAt: z.string() })),
});
/** Digests of a workflow as it last stood the same in its file and on the server. */
export type Base = z.output<typeof baseSchema>;

export const lockSchema = z.object({ teamId: z.string(), workflows: z.record(z.string(), baseSchema) });
export type Lock = z.output<typeof lockSchema>;
