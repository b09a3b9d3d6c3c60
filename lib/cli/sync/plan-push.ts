// All that a push would do, checked as the server would check it, before anything is sent.
import { may } from "@/lib/access/permissions";
import { checkSpecAgainst } from "@/lib/cases/check";
import { SPEC_FIELDS } from "@/lib/cases/defaults";
import type { CaseSpec } from "@/lib/cases/spec";
import { differ } from "@/lib/cases/weakening";
import type { Definition } from "@/lib/engine/definition";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import { compileWorkflow } from "@/lib/steps/catalogue";
import { checkForSave } from "@/lib/workflows/save";
import type { Server } from "../remote/server";
import { say } from "../remote/terminal";
import type { LocalFile } from "./folder";
import { type CasePair, type Changed, changesOf, HIDDEN, type Pair } from "./pairs";
import { fetchDefinition } from "./remote";

export interface PushOptions {
  team?: string;
  delete?: boolean;
  force?: boolean;
}

export interface Push extends Pair {
  /** Without a file, that deletes the workflow. */
  sendsDefinition: boolean;
  /** The cases to send, each with its changed fields. One that the file lacks is deleted. */
  sends: Map<CasePair, Partial<CaseSpec>>;
}

async function changedFields({ local, remote }: CasePair) {
  const old = (await remote?.content())?.spec;
  if (!local || !old) return { old, changes: local?.spec ?? {} };
  const fields = SPEC_FIELDS.filter((field) => field === "assertionMode" || differ(local.spec[field], old[field]));
  return { old, changes: Object.fromEntries(fields.map((field) => [field, local.spec[field]])) as Partial<CaseSpec> };
}

/** The workflows that a plan calls, however deep: as in their files, or else as on the server. */
async function calledBy(server: Server, plan: Plan, pairs: Pair[]) {
  const called = new Map<string, Plan>();
  const wanted = new Set(plan.calledWorkflowIds.map((id) => id.toLowerCase()));
  for (const id of wanted) {
    const found: { definition: Definition } | undefined =
      pairs.find(({ remote }) => remote?.workflowId === id)?.local ??
      (await fetchDefinition(server, id).catch((error: unknown) => {
        if (error instanceof Refusal) return undefined;
        throw error;
      }));
    if (!found) continue;
    const callee = compileWorkflow(found.definition);
    called.set(id, callee);
    for (const next of callee.calledWorkflowIds) wanted.add(next.toLowerCase());
  }
  return called;
}

export async function planPush(server: Server, pairs: Pair[], options: PushOptions) {
  const problems: string[] = [];

  function check(what: string, work: () => unknown) {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(`${what}: ${error.message} ${error.hint}`);
    }
  }

  function shouldSend(what: string, changed: Changed, isHere: boolean) {
    if (changed === "server")
      say(`${what} has changed on the server, and is left as it is. greenroom pull fetches it.`);
    if (changed === "hidden") say(`${what} ${HIDDEN}.`);
    if (changed !== "local" && changed !== "both") return false;
    if (!isHere && !options.delete) {
      say(`${what} is only on the server now. --delete deletes it there.`);
      return false;
    }
    if (changed === "both" && !options.force)
      problems.push(`${what} has changed on the server since it was pulled. Pull first, or overwrite it with --force.`);
    else if (!may(server.team, isHere ? "edit" : "operate"))
      problems.push(
        `${what} can be ${isHere ? "saved only by a token that may build" : "deleted only with Full access"}.`,
      );
    return true;
  }

  async function planFile(pair: Pair, { path, definition, workflowId }: LocalFile): Promise<Push> {
    const push: Push = { ...pair, sendsDefinition: false, sends: new Map() };
    if (workflowId && !pair.remote) {
      const gone = `${path}: The server lists no workflow ${workflowId}. To create it anew, remove the workflowId.`;
      const changes = changesOf(pair);
      if (changes.has("local") || changes.has("both")) problems.push(gone);
      else say(gone);
      return push;
    }
    push.sendsDefinition = shouldSend(`${path}: The definition`, pair.definition, true);
    if (push.sendsDefinition) check(path, () => checkForSave(definition));
    const plan = compileWorkflow(push.sendsDefinition ? definition : (pair.remote?.definition ?? definition));
    let called: Map<string, Plan> | undefined;
    for (const one of pair.cases) {
      const what = `${path}: The case “${one.name}”`;
      if (!shouldSend(what, one.changed, one.local !== undefined)) continue;
      const { old, changes } = one.local ? await changedFields(one) : { old: undefined, changes: {} };
      push.sends.set(one, changes);
      const plans = { plan, called: (called ??= await calledBy(server, plan, pairs)) };
      if (one.local) check(what, () => checkSpecAgainst(plans, changes, old));
    }
    return push;
  }

  const pushes: Push[] = [];
  for (const pair of pairs) {
    if (pair.local) pushes.push(await planFile(pair, pair.local));
    else {
      const untouched = [...changesOf(pair)].every((changed) => changed === "local");
      const what = `The workflow “${pair.remote?.definition.name}”`;
      pushes.push({
        ...pair,
        sendsDefinition: shouldSend(what, untouched ? "local" : "both", false),
        sends: new Map(),
      });
    }
  }
  return { pushes, problems };
}
