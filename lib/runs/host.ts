import { linkTo } from "@/lib/config";
import type { Audience } from "@/lib/effects/driver";
import { passGate } from "@/lib/effects/gate";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectRequest, EffectResult, Host } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import { claimOrRequestApproval } from "@/lib/inbox/approvals";
import { pagesOf } from "@/lib/links";
import { CalledWorkflows } from "./called-workflows";
import type { RunLedger } from "./ledger";
import { waitParked } from "./long-waits";
import type { Run } from "./run";

/** The engine's way out for one run: the gate, the workflows that it calls, and an admin's approval of its secrets. */
export function hostFor(
  run: Run,
  plan: Plan,
  ledger: RunLedger,
  signal: AbortSignal,
  audience: Audience,
): Host & { called: CalledWorkflows } {
  const called = new CalledWorkflows(ledger, run);

  /** The gate refuses secrets before it does anything else, so with an approval the request can simply pass again. */
  async function seekApproval(request: EffectRequest, refusal: unknown) {
    if (!(refusal instanceof StepFailure) || refusal.code !== "MCP_TEST_SECRETS_REFUSED") throw refusal;
    if (ledger.live) throw refusal;
    const workflows = [
      { workflowId: run.workflowId, revision: run.revision, plan },
      ...(await called.reachableFrom(plan)),
    ];
    const approval = await claimOrRequestApproval(ledger.seat(), run, workflows);
    if (!approval) throw refusal;
    if (approval.status !== "used") {
      const link = linkTo(pagesOf(run.workspaceId).approval(approval.id));
      const hint =
        approval.status === "denied"
          ? `An admin denied this test its secrets: ${link}`
          : `An admin can approve this one test at ${link} . Then repeat the call with the same input and a fresh idempotencyKey.`;
      throw new StepFailure(refusal.code, refusal.message, { hint: `${hint} ${refusal.details.hint}` });
    }
    ledger.secretsApproved = true;
    return passGate(ledger, request, audience);
  }

  async function perform(request: EffectRequest): Promise<EffectResult> {
    try {
      const result =
        (ledger.live && request.driver === "wait" && waitParked(run, ledger, request)) ||
        (await passGate(ledger, request, audience).catch((error: unknown) => seekApproval(request, error)));
      ledger.lastFailures.succeeded();
      return result;
    } catch (error) {
      ledger.lastFailures.failed(request.position, error);
      throw error;
    }
  }

  return {
    workspaceId: run.workspaceId,
    signal,
    called,
    perform,
    loadWorkflow: async (workflowId) => (await called.load(workflowId)).plan,
  };
}
