import { z } from "zod";
import { type Definition, definitionSchema, type Step, stepNumberSchema, stepSchema } from "@/lib/engine/definition";
import { notFound } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { findWorkflow } from "@/lib/workflows/find";
import { linksOf } from "@/lib/workflows/graph";
import { newestOf, readDefinition } from "@/lib/workflows/revisions";
import { bytesOf, leading, pieceOf, pieceSchema, responseBudget } from "../budget";
import { defineQuery } from "../define";
import { summarize, workflowSummary } from "./summary";

const TOO_LARGE =
  "The definition is larger than this connection's response budget. Read steps with stepNumbers, or all of it in pieces " +
  "from offset 0, and edit it with update_workflow's mutations.";
const STEPS_LEFT_OUT =
  "Not all of these steps fit. Ask again for the rest; add offset 0 to read one that is too large in pieces.";
const NOTE_BYTES = 400;
const LINKS_SHOWN = 100;

// No field is named as in a step, so that an outline cannot be saved as a definition.
const outlineEntry = z.object({
  stepNumber: z.number(),
  title: z.string(),
  kind: z.string(),
  leadsTo: z.array(z.number()).nullable().describe(`Null past ${LINKS_SHOWN} links.`),
  bytes: z.number(),
});

function outlineOf(step: Step): z.infer<typeof outlineEntry> {
  const links = linksOf(step);
  const leadsTo = links.length > LINKS_SHOWN ? null : links;
  return { stepNumber: step.step_number, title: step.name, kind: step.key, leadsTo, bytes: bytesOf(step) };
}

function pick({ steps }: Definition, stepNumbers: number[]) {
  const byNumber = new Map(steps.map((step) => [step.step_number, step]));
  return [...new Set(stepNumbers)].map((stepNumber) => {
    const step = byNumber.get(stepNumber);
    if (!step) throw notFound("step", stepNumber, "get_workflow");
    return step;
  });
}

export const getWorkflow = defineQuery({
  name: "get_workflow",
  toolset: "workflows",
  title: "Read a workflow",
  description:
    "Returns a workflow's definition (workflowId from list_workflows) with the step_number of each step, and its revision. " +
    "A definition is whole or null, never partial: one that is too large to return comes as an outline, and stepNumbers then reads its steps.",
  permission: "read",
  input: {
    workflowId: fields.workflowId,
    revision: fields.revision.optional().describe("Default: the newest."),
    stepNumbers: z
      .array(stepNumberSchema)
      .min(1)
      .max(LIMITS.stepsPerWorkflow)
      .optional()
      .describe("Only these steps, each whole."),
    outlineFrom: z.int().min(0).optional().describe("Only the outline, from this position: 0, or a nextOutlineFrom."),
    offset: z.int().min(0).optional().describe("Read the definition, or those steps, in pieces from here. Start at 0."),
  },
  output: workflowSummary.extend({
    definition: definitionSchema.nullable().describe("Null where it is too large, or a part of it was asked for."),
    outline: z.array(outlineEntry).optional(),
    nextOutlineFrom: z.number().nullable().optional(),
    steps: z.array(stepSchema).optional(),
    stepsOmitted: z.number().optional().describe("How many of stepNumbers, at its end, did not fit."),
    piece: pieceSchema.optional(),
    note: z.string().optional(),
  }),
  async handle({ tx, caller }, { workflowId, revision, stepNumbers, outlineFrom, offset }) {
    const workflow = await findWorkflow(tx, caller, workflowId);
    const ref = { ...newestOf(workflow), revision: revision ?? workflow.revision };
    const definition = await readDefinition(tx, ref);
    const head = { ...summarize(workflow), revision: ref.revision, definition: null };
    const room = responseBudget(caller) - bytesOf(head);
    const wanted = stepNumbers && pick(definition, stepNumbers);

    if (offset !== undefined) return { ...head, piece: pieceOf(wanted ?? definition, offset, room) };
    if (wanted) {
      const steps = leading(wanted, room - NOTE_BYTES);
      const stepsOmitted = wanted.length - steps.length;
      return { ...head, steps, stepsOmitted, ...(stepsOmitted > 0 && { note: STEPS_LEFT_OUT }) };
    }
    if (outlineFrom === undefined && bytesOf(definition) <= room) return { ...head, definition };
    const from = outlineFrom ?? 0;
    const outline = leading(definition.steps.slice(from).map(outlineOf), room - NOTE_BYTES);
    const nextOutlineFrom = from + outline.length < definition.steps.length ? from + outline.length : null;
    return { ...head, outline, nextOutlineFrom, ...(outlineFrom === undefined && { note: TOO_LARGE }) };
  },
});
