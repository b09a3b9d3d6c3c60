import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { SetupError } from "@/lib/config";
import { counted } from "@/lib/counted";
import { messageOf } from "@/lib/errors";
import { nearest } from "@/lib/nearest";
import { parseInput } from "@/lib/parse-input";
import { type JunitSuite, toJunit } from "@/lib/reports/junit";
import { countOf, type Report, tally } from "@/lib/reports/report";
import { runCases } from "./remote/run-cases";
import { runPlan } from "./remote/run-plan";
import { connect, listWorkflows, type Server } from "./remote/server";
import { say, warn } from "./remote/terminal";

const testOptions = z.object({
  junit: z.string().optional(),
  plan: z.string().optional(),
  baseUrl: z.string().optional(),
  var: z.array(z.string().regex(/^[^=]+=/, "Expected NAME=VALUE")).optional(),
  team: z.string().optional(),
  timeout: z.coerce.number("Expected a number of seconds").positive().max(86_400),
});

async function chooseWorkflows(server: Server, names: string[]) {
  const all = await listWorkflows(server);
  if (names.length === 0) {
    const tested = [];
    for (const workflow of all) {
      const { items } = await server.call("get_test_cases", { workflowId: workflow.workflowId, limit: 1 });
      if (items.length > 0) tested.push(workflow);
    }
    return tested;
  }
  const chosen = names.flatMap((wanted) => {
    const found = all.filter(({ workflowId, name }) => workflowId === wanted.toLowerCase() || name === wanted);
    if (found.length > 1) {
      const ids = found.map(({ workflowId }) => workflowId).join(", ");
      throw new SetupError(`${found.length} workflows are named “${wanted}”. Name one by its ID: ${ids}.`);
    }
    if (found.length === 1) return found;
    const known = all.map(({ name }) => name);
    const guess = nearest(wanted, known);
    throw new SetupError(`This token sees no workflow “${wanted}”.${guess ? ` Did you mean “${guess}”?` : ""}`);
  });
  return [...new Set(chosen)];
}

async function writeJunit(path: string | undefined, reports: JunitSuite[]) {
  if (path === undefined) return;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, toJunit(reports));
  } catch (error) {
    throw new SetupError(`--junit: ${messageOf(error)}.`);
  }
}

/** Fires after `seconds` or on the first Ctrl-C, so that no case goes on executing once the command has ended. */
function stopSignal(seconds: number) {
  const controller = new AbortController();
  const stop = (why: string) => () => {
    warn(`${why} Cancelling the cases that are left.`);
    controller.abort(why);
  };
  setTimeout(stop(`The --timeout of ${seconds} s has passed.`), seconds * 1000).unref();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop("Interrupted."));
  return controller.signal;
}

async function runWorkflows(server: Server, names: string[], timeout: number) {
  const workflows = await chooseWorkflows(server, names);
  if (workflows.length === 0)
    throw new SetupError("Nothing was run: no workflow that this token sees has a test case.");

  const stop = stopSignal(timeout);
  const reports: Report[] = [];
  for (const { workflowId, name, revision } of workflows) {
    say(`“${name}”, revision ${revision}`);
    const ran = await runCases(server, workflowId, stop);
    reports.push({ workflowId, name, revision: ran.revision ?? revision, cases: ran.cases });
  }
  return reports;
}

export async function test(names: string[], options: unknown) {
  const { junit, team, timeout, plan, baseUrl, var: pairs } = parseInput(testOptions, options);
  // At once, so that a bad path stops it before anything runs, and no older report passes for this one.
  await writeJunit(junit, []);
  if (plan !== undefined && names.length > 0) throw new SetupError("Give either --plan or workflows, not both.");
  if (plan === undefined && (baseUrl ?? pairs) !== undefined) throw new SetupError("--base-url and --var need --plan.");
  const server = await connect(team);
  const variables = Object.fromEntries(pairs?.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]) ?? []);
  const reports: JunitSuite[] = await (plan === undefined
    ? runWorkflows(server, names, timeout)
    : runPlan(server, plan, { baseUrl, variables, stopSignal: () => stopSignal(timeout) }));
  await writeJunit(junit, reports);
  const cases = reports.flatMap((report) => report.cases);
  const counts = tally(cases).map(({ label, count }) => `${count} ${label.toLowerCase()}`);
  say();
  say(`${counts.join(", ")}, in ${counted(reports.length, plan === undefined ? "workflow" : "suite")}.`);
  if (cases.length === 0 || countOf(cases, "passed") < cases.length) process.exitCode = 1;
}
