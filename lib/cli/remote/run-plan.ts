import { SetupError } from "@/lib/config";
import { pagesOf } from "@/lib/links";
import { nearest } from "@/lib/nearest";
import type { ReportedCase, ReportStatus } from "@/lib/reports/report";
import { checkedOut } from "../checked-out";
import { show } from "./run-cases";
import type { ResultOf, Server } from "./server";
import { say, showProgress } from "./terminal";

type Result = ResultOf<"get_test_case_results">["items"][number];

const PAGE_SIZE = 200;

const AS_REPORTED: Record<Result["status"], ReportStatus> = {
  passed: "passed",
  failed: "failed",
  aborted: "errored",
  not_executed: "errored",
  stopped: "incomplete",
  queued: "incomplete",
  running: "incomplete",
};

/** A name is looked for in the version Main. */
async function choosePlan({ call }: Server, wanted: string) {
  if (/^\d{1,9}$/.test(wanted)) return call("get_test_plan", { test_plan_id: Number(wanted) });
  const { items } = await call("get_test_plans", { size: 1000 });
  const [plan, ...others] = items.filter(({ name }) => name === wanted);
  if (plan && others.length === 0) return plan;
  if (plan) {
    const ids = [plan, ...others].map(({ id }) => id).join(", ");
    throw new SetupError(`${others.length + 1} plans are named “${wanted}”. Name one by its ID: ${ids}.`);
  }
  const guess = nearest(
    wanted,
    items.map(({ name }) => name),
  );
  throw new SetupError(`There is no test plan “${wanted}”.${guess ? ` Did you mean “${guess}”?` : ""}`);
}

const reported = (result: Result): ReportedCase => ({ ...result, status: AS_REPORTED[result.status] });

const groupOf = ({ suiteName, target }: Result) => `${suiteName} on ${target.title}`;

interface Options {
  baseUrl?: string;
  variables: Record<string, string>;
  /** Called once there is an execution to stop. */
  stopSignal(): AbortSignal;
}

/** Runs a plan, and shows its results in their order as they end. Gives them by suite and target. */
export async function runPlan(server: Server, wanted: string, { stopSignal, ...overrides }: Options) {
  const { call } = server;
  const plan = await choosePlan(server, wanted);
  const { id: execution_id } = await call("execute_test_plan", {
    test_plan_id: plan.id,
    ...overrides,
    ...checkedOut(),
  });
  const stop = stopSignal();
  say(`“${plan.name}”, execution ${execution_id}`);
  say(server.origin + pagesOf(server.team.teamId).planExecution(execution_id));
  const groups = new Map<string, ReportedCase[]>();
  let shown = 0;

  async function showEnded(isOver: boolean) {
    for (let more = true; more;) {
      const page = Math.floor(shown / PAGE_SIZE);
      const { items } = await call("get_test_case_results", { execution_id, page, size: PAGE_SIZE });
      more = items.length === PAGE_SIZE;
      for (const result of items.slice(shown % PAGE_SIZE)) {
        if (!isOver && (result.status === "queued" || result.status === "running")) return;
        const [group, testCase] = [groupOf(result), reported(result)];
        if (!groups.has(group)) say(group);
        const cases = groups.get(group) ?? [];
        groups.set(group, cases);
        cases.push(testCase);
        show(
          { ...testCase, name: result.flaky ? `${result.name}, on attempt ${result.attempts}` : result.name },
          server,
        );
        shown++;
      }
    }
  }

  for (let isOver = false; !isOver;) {
    const stopping = stop.aborted;
    const { endTime, totalCount, queuedCount } = await (stopping
      ? call("stop_test_plan_execution", { execution_id })
      : call("get_test_plan_execution_status", { execution_id, waitSeconds: 1 }));
    isOver = stopping || endTime !== null;
    if (isOver || totalCount - queuedCount > shown) await showEnded(isOver);
    if (!isOver) showProgress(`  ${totalCount - queuedCount} of ${totalCount} ended…`);
  }
  return [...groups].map(([name, cases]) => ({ name, cases }));
}
