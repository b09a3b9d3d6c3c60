// What the forms and sentences need to know of a workflow.
import type { CaseSpec, WritesAssertion } from "@/lib/cases/spec";
import type { Definition } from "@/lib/engine/definition";
import { isJsonObject } from "@/lib/json";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { ReviewField } from "@/lib/steps/human/review";

export type Draft = CaseSpec & { name: string; description: string };

export type Place = { stepNumber?: number; workflowId?: string; branchId?: string };

export function outlineOf({ steps }: Definition, kinds: ResultOf<"list_step_types">["items"]) {
  const effects = new Map(kinds.map(({ key, effect }) => [key, effect]));
  return {
    steps: steps.map(({ step_number: stepNumber, name, key, branches = [], params }) => ({
      stepNumber,
      name,
      key,
      effect: effects.get(key),
      branches: branches.map(({ id, name = id }) => ({ id, name })),
      questions:
        effects.get(key) === "parks" && Array.isArray(params?.fields)
          ? (params.fields.filter(isJsonObject) as ReviewField[])
          : [],
    })),
    writeKinds: kinds
      .filter(({ effect }) => effect === "write")
      .map(({ key, title, paramsSchema }) => ({
        key,
        title,
        params: Object.keys((paramsSchema as { properties?: object }).properties ?? {}),
      })),
  };
}

export type Outline = ReturnType<typeof outlineOf>;

export const stepAt = ({ steps }: Outline, { stepNumber, workflowId }: Place) =>
  workflowId ? undefined : steps.find((step) => step.stepNumber === stepNumber);

export function placeName(outline: Outline, place: Place) {
  const { stepNumber, workflowId, branchId } = place;
  const step = stepAt(outline, place);
  const name = step
    ? `${stepNumber}. ${step.name}`
    : `Step ${stepNumber}${workflowId ? " of a called workflow" : " (no longer there)"}`;
  if (branchId === undefined) return name;
  return `${name} → ${step?.branches.find(({ id }) => id === branchId)?.name ?? branchId}`;
}

/** The steps whose writes an assertion counts. */
export function writersName(outline: Outline, assertion: WritesAssertion) {
  const { stepNumber, workflowId, key } = assertion;
  if (stepNumber !== undefined) return placeName(outline, assertion);
  const title = outline.writeKinds.find((kind) => kind.key === key)?.title ?? key;
  return `any ${title ? `“${title}” ` : ""}step${workflowId ? " of a called workflow" : ""}`;
}
