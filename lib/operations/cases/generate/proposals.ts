import { z } from "zod";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { isJsonObject, type Json } from "@/lib/json";
import { requireShallow } from "@/lib/parse-input";
import { checkSpecAgainst } from "@/lib/cases/check";
import { withoutDefaults } from "@/lib/cases/defaults";
import { inputFault } from "@/lib/cases/execute";
import { specSchema } from "@/lib/cases/spec";
import { type Material, situationOf } from "./material";

/** It has no writeMode: whatever a model says, a proposal runs in preview. */
export const proposalSchema = z.object({
  name: fields.name,
  description: z.string().max(1000).default(""),
  ...specSchema.omit({ writeMode: true }).partial().shape,
  input: specSchema.shape.input,
  assertionMode: specSchema.shape.assertionMode.optional(),
});

const nullsDropped = (given: Json) =>
  isJsonObject(given)
    ? Object.fromEntries(Object.entries(given).filter(([field, value]) => value !== null || field === "expectedOutput"))
    : given;

function checked(proposal: z.output<typeof proposalSchema>, material: Material) {
  try {
    requireShallow(proposal, "A proposal");
    return checkSpecAgainst(material, proposal);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Keeps, up to `count`, those that create_test_case would take and that add something. */
export function sift(answers: Json[], material: Material, count: number) {
  const seen = new Set(material.situations);
  const dropped = { inputMismatch: 0, duplicate: 0, invalid: 0 };
  const kept: z.output<typeof proposalSchema>[] = [];
  for (const answer of answers) {
    if (kept.length === count) break;
    const proposal = proposalSchema.safeParse(nullsDropped(answer)).data;
    const spec = proposal && checked(proposal, material);
    if (proposal && inputFault(material.plan, { data: proposal.input })) dropped.inputMismatch++;
    else if (!proposal || !spec) dropped.invalid++;
    else if (seen.has(situationOf(spec))) dropped.duplicate++;
    else {
      seen.add(situationOf(spec));
      kept.push({ name: proposal.name, description: proposal.description, ...withoutDefaults(spec) });
    }
  }
  return { kept, dropped };
}
