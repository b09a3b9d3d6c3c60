import { executeInOrder, stepResultsOf } from "@/lib/cases/in-order";
import { erroredBy, type Verdict } from "@/lib/cases/judge";
import type { CaseContext, CaseResult } from "@/lib/cases/types/kind";
import { performStep } from "@/lib/effects/browser/act";
import { startTrace, takeScreenshot, takeTrace } from "@/lib/effects/browser/capture";
import type { Device } from "@/lib/effects/browser/devices";
import { Frozen } from "@/lib/effects/browser/frozen";
import { recordLogs } from "@/lib/effects/browser/logs";
import { openCaseSecrets } from "@/lib/effects/browser/secrets";
import { asFailure, type Stage, withStage } from "@/lib/effects/browser/stage";
import { revealParams } from "@/lib/effects/secrets";
import type { EffectRequest } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import type { Outcome } from "@/lib/engine/trace";
import { shorten } from "@/lib/engine/values";
import { saveEvidence, screenshotName } from "@/lib/evidence/save";
import { formatBytes, LIMITS } from "@/lib/limits";
import { compileSteps } from "./compile";
import { describeStep } from "./describe";
import type { StepDetails } from "./details";
import { performPlain } from "./plain/perform";
import type { BrowserSpec, BrowserStep, ExactStep } from "./steps";

/** The site is wrong or down. Any other failure is the case's own, or a safeguard's. */
const FAULTS_OF_THE_SITE = new Set(["STEP_FAILED", "CONNECTION_FAILED"]);

function verdictOf({ status, trace: { failure } }: Outcome): Verdict {
  if (status === "cancelled") return { outcome: "incomplete", cause: "CANCELLED" };
  if (!failure) return { outcome: "passed" };
  return { ...erroredBy(failure), outcome: FAULTS_OF_THE_SITE.has(failure.code) ? "failed" : "errored" };
}

async function traceOf({ session, secrets }: Stage, wanted: boolean) {
  if (secrets.any) return "The case uses a secret, which its trace would hold.";
  if (!wanted) return 'The case did not fail. To keep every trace, set its evidence to "always".';
  const trace = await takeTrace(session).catch(() => "The browser stopped before the trace was saved.");
  return trace ?? `The trace was larger than the limit of ${formatBytes(LIMITS.browserTraceBytes)}.`;
}

async function play({ steps, evidence }: BrowserSpec, plan: Plan, stage: Stage, context: CaseContext) {
  const { session, secrets } = stage;
  const { seat, resultId, attempt, testCase } = context;
  const details = new Map<number, StepDetails>();
  const screenshots = new Map<number, Buffer>();
  let frozen = false;
  const logs = recordLogs(session, secrets.mask, () => details.size);
  if (!secrets.any) await startTrace(session, testCase.name);

  async function photograph(stepNumber: number) {
    const picture = !frozen && (await takeScreenshot(stage));
    if (!picture) return;
    screenshots.set(stepNumber, picture);
    details.set(stepNumber, { ...details.get(stepNumber), screenshot: screenshotName(attempt, stepNumber) });
  }

  async function perform(request: EffectRequest) {
    const step = request.params as BrowserStep;
    const own: StepDetails = { performed: step.action === "plain" ? undefined : describeStep(step) };
    details.set(request.stepNumber, own);
    const { timeoutSeconds: seconds } = step;
    const timed = seconds ? { ...stage, pageTimeout: seconds, elementTimeout: seconds } : stage;
    try {
      if (step.action === "plain") await performPlain(step.text, request, timed, context, own);
      else await performStep(revealParams(request, secrets.valueOf) as ExactStep, timed, request.secrets);
    } catch (error) {
      frozen = error instanceof Frozen;
      throw asFailure(error, timed);
    } finally {
      own.url = shorten(secrets.mask(session.page.url()), LIMITS.browserLogChars);
    }
    if (evidence === "always") await photograph(request.stepNumber);
    return { output: null };
  }

  const outcome = await executeInOrder(plan, context, perform);
  const failedAt = outcome.trace.failure?.stepNumber;
  if (failedAt) await photograph(failedAt);
  const trace = await traceOf(stage, evidence === "always" || outcome.status === "failed");
  await saveEvidence({ workspaceId: seat.workspace.id, resultId, attempt }, { ...logs, screenshots, trace });
  return { ...verdictOf(outcome), steps: stepResultsOf(outcome.trace, steps.map(describeStep), details) };
}

export async function runInBrowser(spec: BrowserSpec, device: Device, context: CaseContext): Promise<CaseResult> {
  const plan = compileSteps(spec.steps);
  const secrets = await openCaseSecrets(context.ledger, plan.secrets);
  return withStage(device, { ...context, secrets }, (stage) => play(spec, plan, stage, context));
}
