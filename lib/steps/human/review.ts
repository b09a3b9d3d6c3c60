import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { defineStep } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";

export const humanReview = defineStep({
  key: "human/review",
  title: "Human review",
  description:
    'Sets the run aside until a person answers, then takes the branch "approved" or "rejected". `next` follows ' +
    "only an approval. A preview asks nobody and goes no further.",
  effect: "parks",
  params: z.strictObject({
    title: z.string().min(1).max(1000),
    assignee: z.string().max(320).optional().describe("A member's email address. Default: any member may answer."),
    fields: anyJson.optional().describe("What the reviewer is shown."),
  }),
  branches: ["approved", "rejected"],
  timeoutSeconds: "never",
  outputDescription: '{decision: "approved" or "rejected"}, with the rest of the answer.',
  example: {
    step_number: 2,
    name: "Approve the refund",
    key: "human/review",
    params: { title: "Refund {{ 1.amount }} EUR?", fields: { reason: "{{ 1.reason }}" } },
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
