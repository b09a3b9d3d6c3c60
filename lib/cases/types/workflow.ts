import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import type { Attempt } from "@/lib/engine/trace";
import { shorten } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { admit } from "@/lib/runs/admit";
import { drive } from "@/lib/runs/drive";
import { Stopped } from "@/lib/runs/lease";
import { cancelRuns } from "@/lib/runs/stop";
import { findWorkflow } from "@/lib/workflows/find";
import { admissionOfCase, testablePlan } from "../admission";
import type { Verdict } from "../judge";
import { cutShort } from "../results";
import { specSchema } from "../spec";
import { defineCaseKind, type StepResult, stepStatusOf } from "./kind";

const SLOT_WAIT_MS = 200;

const PARKED: Verdict = {
  outcome: "incomplete",
  cause: "UNANSWERED_REVIEW",
  message: "The run stopped at a Human Review, and a plan does not wait for one. Run this case with run_test_cases.",
};

/** The data stays in the run, which has its own rules for who may read it. */
const stepOf = ({ stepNumber, name, status, durationMs, error }: Attempt): StepResult => ({
  stepNumber,
  name,
  status: stepStatusOf(status),
  durationMs,
  message: error && shorten(error.message, 1000),
});

export const workflowCase = defineCaseKind({
  spec: specSchema,
  mode: ({ writeMode }) => writeMode,
  async run(spec, { testCase, seat, signal, ...context }) {
    const workspaceId = seat.workspace.id;
    const workflow = await inWorkspace(workspaceId, (tx) => findWorkflow(tx, seat, testCase.workflowId as string));
    const revision = context.revision ?? workflow.revision;
    const item = { ...testCase, caseId: testCase.id, writeMode: spec.writeMode, workflowId: workflow.id, revision };
    const plan = await testablePlan(seat, workflow, item);

    async function admitted() {
      for (;;) {
        const admission = admissionOfCase(seat, workflow, { ...item, spec }, null);
        try {
          await admit(seat, [admission], {});
          return admission.run;
        } catch (error) {
          if (!(error instanceof Refusal) || error.code !== "MCP_CONCURRENCY_LIMIT") throw error;
          await sleep(SLOT_WAIT_MS, undefined, { signal });
        }
      }
    }

    const { controller, progress, done } = drive(await admitted(), plan, seat);
    const stop = () => controller.abort(new Stopped("cancelled"));
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    const run = await done;
    const parked = run.status === "waiting_approval";
    if (parked)
      (await inWorkspace(workspaceId, (tx) => cancelRuns(tx, workspaceId, eq(runs.id, run.id)))).afterCommit();
    const ownSteps = run.trace?.steps.filter(({ workflowId }) => workflowId === undefined) ?? [];
    return {
      ...(parked ? PARKED : (progress.verdict ?? cutShort(run))),
      steps: ownSteps.slice(0, LIMITS.traceAttempts).map(stepOf),
      run: {
        id: run.id,
        workflowName: workflow.name,
        revision,
        live: revision === workflow.liveRevision,
        readStore: run.readStore,
      },
    };
  },
});
