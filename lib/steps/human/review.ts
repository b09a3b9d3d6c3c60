import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { defineStep } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";

const reviewField = z
  .strictObject({
    name: z.string().regex(/^[A-Za-z]\w{0,63}$/, "Expected letters, digits and _, starting with a letter"),
    label: z.string().max(200).optional(),
    type: z.enum(["text", "number", "boolean", "choice"]).optional().describe("Default: text."),
    options: z.array(z.string().min(1).max(200)).min(1).max(100).optional().describe("For a choice."),
    required: z.boolean().optional().describe("An approval must fill it in."),
  })
  .refine(
    ({ type, options }) => (type === "choice") === (options !== undefined),
    "A choice, and only a choice, has options",
  );
export type ReviewField = z.infer<typeof reviewField>;

export const reviewRequest = z.strictObject({
  title: z.string().min(1).max(1000),
  assignee: z.string().max(320).optional().describe("A member's email address. Default: any member may answer."),
  details: anyJson.optional().describe("What the reviewer is shown."),
  fields: z.array(reviewField).max(50).optional().describe("What the reviewer is asked to fill in."),
});
export type ReviewRequest = z.infer<typeof reviewRequest>;

export const humanReview = defineStep({
  key: "human/review",
  title: "Human review",
  description:
    'Sets the run aside until a person answers, then takes the branch "approved" or "rejected". `next` follows ' +
    "only an approval. A preview asks nobody and goes no further.",
  effect: "parks",
  params: reviewRequest,
  branches: ["approved", "rejected"],
  timeoutSeconds: "never",
  outputDescription: '{decision: "approved" or "rejected", comment, values: {NAME: value}, answeredBy, answeredAt}',
  example: {
    step_number: 2,
    name: "Approve the refund",
    key: "human/review",
    params: {
      title: "Refund {{ 1.amount }} EUR?",
      details: { reason: "{{ 1.reason }}" },
      fields: [{ name: "note", label: "Note to the customer" }],
    },
    branches: [
      { id: "approved", name: "Approved", next: [] },
      { id: "rejected", name: "Rejected", next: [] },
    ],
  },
  run(_params, context) {
    if (!context.preview) return context.perform("review");
    context.warn("REVIEW_SKIPPED", "The preview asked nobody, and stopped before this review's branches.");
    return context.holdBack();
  },
  route(output) {
    const decision = member(output, "decision");
    return { branchIds: typeof decision === "string" ? [decision] : [], next: decision === "approved" };
  },
});
