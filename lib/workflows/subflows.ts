import { and, inArray, isNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import type { Plan } from "@/lib/engine/plan";
import { type Problem, type Report, reportTo } from "@/lib/engine/problem";
import * as fields from "@/lib/fields";
import { visibleTo } from "./find";
import { newestOf, planOf } from "./revisions";

/** The root comes first, with no `revision`. */
type Called = Map<string, { plan: Plan; live: boolean; revision?: number }>;

/** Every workflow that a plan calls, however deep, and that the seat sees: each at the revision that a test would run. */
export async function loadCalled(tx: Transaction, seat: Seat, rootId: string, root: Plan): Promise<Called> {
  const called: Called = new Map([[rootId, { plan: root, live: true }]]);
  for (const { plan } of called.values()) {
    const ids = plan.calledWorkflowIds
      .flatMap((given) => fields.workflowId.safeParse(given).data ?? [])
      .filter((id) => !called.has(id));
    if (ids.length === 0) continue;
    const found = await tx
      .select()
      .from(workflows)
      .where(and(visibleTo(seat), isNull(workflows.deletedAt), inArray(workflows.id, ids)));
    for (const workflow of found) {
      const ref = { ...newestOf(workflow), revision: workflow.liveRevision ?? workflow.revision };
      called.set(workflow.id, {
        plan: await planOf(ref, tx),
        live: workflow.liveRevision !== null,
        revision: ref.revision,
      });
    }
  }
  return called;
}

/** A saved workflow's problems, with those that lie in what it calls, and the plans of all that would run. */
export async function inspectWorkflow(tx: Transaction, seat: Seat, workflowId: string, root: Plan) {
  const called = await loadCalled(tx, seat, workflowId, root);
  const problems: Problem[] = [...root.problems];
  const [calling, checked] = [new Set([workflowId]), new Set<string>()];

  function follow(given: string, from: string, report: Report) {
    const id = given.toLowerCase();
    const callee = called.get(id);
    if (!callee) {
      const message = `${from} calls the workflow ${given.slice(0, 100)}, which does not exist or which you cannot see.`;
      return report.error("SUBFLOW_NOT_FOUND", message, "Use a workflowId from list_workflows.");
    }
    const name = `“${callee.plan.definition.name}”`;
    if (calling.has(id)) {
      const fix = "Remove one of the calls. To repeat steps, use flow/repeater.";
      return report.error("SUBFLOW_CYCLE", `${from} calls ${name}, which so calls itself.`, fix);
    }
    if (checked.has(id)) return;
    checked.add(id);
    if (callee.plan.problems.some(({ severity }) => severity === "error"))
      report.error("SUBFLOW_INVALID", `${from} calls ${name}, which has errors.`, `Call validate_workflow on ${id}.`);
    if (!callee.live) {
      const message = `${from} calls ${name}, which is not published, so only a test can run it.`;
      report.warning("SUBFLOW_NOT_LIVE", message, `Publish ${id} before this workflow goes Live.`);
    }
    calling.add(id);
    for (const next of callee.plan.calledWorkflowIds) follow(next, name, report);
    calling.delete(id);
  }

  for (const [number, { kind, step }] of root.steps) {
    for (const id of kind.calledWorkflows?.(step.params ?? {}) ?? [])
      follow(id, `Step ${number}`, reportTo(problems, number));
  }
  return { problems, plans: [...called.values()].map(({ plan }) => plan) };
}
