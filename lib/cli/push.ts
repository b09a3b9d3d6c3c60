import { existsSync } from "node:fs";
import type { CaseSpec } from "@/lib/cases/spec";
import { SetupError } from "@/lib/config";
import { counted } from "@/lib/counted";
import { Refusal } from "@/lib/errors";
import { connect, type Server } from "./remote/server";
import { say, warn } from "./remote/terminal";
import { type Folder, type LocalFile, openFolder, stopFor } from "./sync/folder";
import { digestOf, digestOfCase } from "./sync/format";
import { agreeOn, type CasePair, readPairs } from "./sync/pairs";
import { planPush, type Push, type PushOptions } from "./sync/plan-push";
import { fetchCase } from "./sync/remote";

async function sendDefinition({ call }: Server, { remote }: Push, { path, definition }: LocalFile) {
  const { workflowId, revision, problems, disarmed } = remote
    ? await call("update_workflow", { workflowId: remote.workflowId, baseRevision: remote.revision, definition })
    : { ...(await call("create_workflow", { definition })), disarmed: [] };
  say(`${path}: ${remote ? `Saved revision ${revision}` : "Created the workflow"}.`);
  for (const { severity, message } of problems) warn(`${path}: ${severity}: ${message}`);
  for (const sentence of disarmed) warn(sentence);
  return workflowId;
}

/** Resolves to the case as the server now has it. */
async function sendCase(
  server: Server,
  { path, workflowId = "" }: LocalFile,
  one: CasePair,
  changes: Partial<CaseSpec>,
) {
  const { local, remote } = one;
  const tell = (verb: string, more = "") => say(`${path}: ${verb} the case “${one.name}”${more}.`);
  if (!local) {
    if (remote) await server.call("delete_test_case", { caseId: remote.id });
    tell("Deleted");
    return undefined;
  }
  const fields = { name: local.name, description: local.description, ...changes };
  const saved = remote
    ? await server.call("update_test_case", { caseId: remote.id, baseVersion: remote.version, ...fields })
    : { ...(await server.call("create_test_case", { workflowId, ...fields })), weakened: [], disarmed: [] };
  tell(
    remote ? "Saved" : "Created",
    saved.weakened.length > 0 ? `, which is now weaker: ${saved.weakened.join(", ")}` : "",
  );
  for (const sentence of saved.disarmed) warn(sentence);
  // The server fills in a review's defaults and the keys of other workflows' steps, and keeps an unused expectedOutput.
  const { reviews = [], mocks = [] } = changes;
  const mayDiffer = remote || reviews.length > 0 || mocks.some(({ key }) => !key);
  return mayDiffer
    ? fetchCase(server, saved.id)
    : { ...saved, digest: digestOfCase(local), content: async () => local };
}

/** What was sent is recorded even where a later call fails, so that the next push goes on from there. */
async function pushFile(server: Server, folder: Folder, push: Push, file: LocalFile) {
  file.workflowId = push.sendsDefinition ? await sendDefinition(server, push, file) : push.remote?.workflowId;
  if (!file.workflowId) return;
  const base = (folder.lock.workflows[file.workflowId] ??= { cases: {} });
  if (push.sendsDefinition || push.definition === "neither") base.definition = digestOf(file.definition);
  try {
    for (const one of push.cases) {
      const changes = push.sends.get(one);
      const remote = changes ? await sendCase(server, file, one, changes) : one.remote;
      if (changes || one.changed === "neither") agreeOn(base, { local: one.local, remote });
      if (changes && !remote) Reflect.deleteProperty(base.cases, one.remote?.id ?? 0);
      if (!one.local || !remote) continue;
      one.local.id = remote.id;
      if (changes && remote.digest !== digestOfCase(one.local)) Object.assign(one.local, await remote.content());
    }
  } finally {
    folder.saveLock();
    folder.save(file);
  }
}

const naming =
  ({ path }: LocalFile) =>
  (error: unknown) => {
    throw error instanceof Refusal ? new SetupError(`${path}: ${error.message} The push stopped there.`) : error;
  };

export async function push(dir: string, options: PushOptions) {
  if (!existsSync(dir)) throw new SetupError(`There is no folder ${dir}. greenroom pull makes one.`);
  const server = await connect(options.team);
  const folder = openFolder(dir, server.team.teamId);
  const pairs = await readPairs(server, folder, true);
  if (pairs.length === 0) throw new SetupError(`${dir} holds no workflow's file.`);
  const { pushes, problems } = await planPush(server, pairs, options);
  stopFor(problems);

  for (const one of pushes) {
    if (one.local) await pushFile(server, folder, one, one.local).catch(naming(one.local));
    else if (one.remote && one.sendsDefinition) {
      await server.call("delete_workflow", { workflowId: one.remote.workflowId });
      Reflect.deleteProperty(folder.lock.workflows, one.remote.workflowId);
      folder.saveLock();
      say(`Deleted the workflow “${one.remote.definition.name}”.`);
    }
  }
  const sent = pushes.reduce((sum, one) => sum + Number(one.sendsDefinition) + one.sends.size, 0);
  say(sent > 0 ? `Pushed ${counted(sent, "change")}.` : "Nothing to push.");
}
