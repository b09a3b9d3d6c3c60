import type { CaseContext } from "@/lib/cases/types/kind";
import { performStep } from "@/lib/effects/browser/act";
import { readPageTree } from "@/lib/effects/browser/capture";
import { NotFound } from "@/lib/effects/browser/find";
import type { Stage } from "@/lib/effects/browser/stage";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectRequest, SecretRef } from "@/lib/engine/host";
import { secretMarker } from "@/lib/engine/run/scope";
import { describeStep } from "../describe";
import type { StepDetails } from "../details";
import type { PageStep } from "../steps";
import { askForStep } from "./ask";
import { recall } from "./recorded";

/** The model's answer is no template. Only the secrets that the step's own words name are filled in. */
function performResolved(step: PageStep, stage: Stage, named: readonly SecretRef[]) {
  if (step.action !== "fill") return performStep(step, stage, []);
  const used = named.filter((ref) => step.value.includes(secretMarker(ref)));
  const value = step.value.replace(/\[secret:[^\]]*\]/g, (marker) => {
    const ref = used.find((one) => secretMarker(one) === marker);
    if (ref) return stage.secrets.valueOf(ref);
    throw new StepFailure("SERVICE_ERROR", "The model asked to type a secret that this step does not name.");
  });
  return performStep({ ...step, value }, stage, used);
}

/** Fills `details` as it goes, so that a failure shows what was tried. */
export async function performPlain(
  words: string,
  request: EffectRequest,
  stage: Stage,
  context: CaseContext,
  details: StepDetails,
) {
  const { guidance, recorded, record } = await recall(context, request.stepNumber, words);
  async function perform(step: PageStep, resolvedBy: StepDetails["resolvedBy"]) {
    Object.assign(details, { performed: describeStep(step), resolved: step, resolvedBy });
    await performResolved(step, stage, request.secrets);
  }

  if (recorded) {
    try {
      return await perform(recorded, "recording");
    } catch (error) {
      // A check that fails is the finding. To ask for another would hide it.
      if (!(error instanceof NotFound) || recorded.action === "expect") throw error;
      details.replaced = describeStep(recorded);
    }
  }
  const step = await askForStep(context.ledger, request, { words, guidance, page: await readPageTree(stage) });
  await perform(step, "model");
  await record(step);
}
