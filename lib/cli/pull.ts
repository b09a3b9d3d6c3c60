import { counted } from "@/lib/counted";
import { connect } from "./remote/server";
import { say, warn } from "./remote/terminal";
import { type Folder, type LocalFile, openFolder } from "./sync/folder";
import { digestOf, type FileCase } from "./sync/format";
import { agreeOn, changesOf, HIDDEN, type Pair, readPairs } from "./sync/pairs";
import type { RemoteWorkflow } from "./sync/remote";

export interface PullOptions {
  team?: string;
  delete?: boolean;
}

function conflict(path: string, what: string) {
  warn(`${path}: ${what} has changed both here and on the server, and is left as it is here.`);
  process.exitCode = 1;
}

function pullDeletion(folder: Folder, pair: Pair, local: LocalFile, options: PullOptions) {
  const changes = changesOf(pair);
  if (!pair.base) return false;
  if (changes.has("both") || changes.has("local")) {
    conflict(local.path, "The workflow, which the server no longer lists,");
    return false;
  }
  if (!options.delete) {
    say(`${local.path}: The server no longer lists this workflow. --delete removes the file.`);
    return false;
  }
  folder.remove(local);
  Reflect.deleteProperty(folder.lock.workflows, local.workflowId ?? "");
  say(`Removed ${local.path}`);
  return true;
}

async function pullWorkflow(folder: Folder, pair: Pair, remote: RemoteWorkflow, options: PullOptions) {
  const { local } = pair;
  const path = local?.path ?? folder.newPath(remote.definition.name);
  // A missing file holds no edit to lose, so it is written again.
  const base = structuredClone((local && pair.base) ?? { cases: {} });
  const definition = !local || pair.definition === "server" ? remote.definition : local.definition;
  if (digestOf(definition) === digestOf(remote.definition)) base.definition = digestOf(definition);
  else if (pair.definition === "both") conflict(path, "The definition");

  const cases: FileCase[] = [];
  for (const one of pair.cases) {
    const what = `The case “${one.name}”`;
    const changed = local || one.changed === "hidden" ? one.changed : "server";
    const take = changed === "server" && (one.remote || options.delete);
    if (changed === "both") conflict(path, what);
    else if (changed === "hidden") warn(`${path}: ${what} ${HIDDEN}.`);
    else if (changed === "server" && !take)
      say(`${path}: ${what} was deleted on the server. --delete removes it here.`);
    const content = take ? await one.remote?.content() : one.local;
    if (content) cases.push({ ...content, id: one.remote?.id ?? one.local?.id });
    if (take || changed === "neither") agreeOn(base, one);
  }
  const written = folder.save({ path, workflowId: remote.workflowId, definition, cases });
  folder.lock.workflows[remote.workflowId] = base;
  if (written) say(`${local ? "Updated" : "Wrote"} ${path}`);
  return written;
}

export async function pull(dir: string, options: PullOptions) {
  const server = await connect(options.team);
  const folder = openFolder(dir, server.team.teamId);
  let changed = 0;
  for (const pair of await readPairs(server, folder, false)) {
    if (pair.remote) changed += Number(await pullWorkflow(folder, pair, pair.remote, options));
    else if (pair.local) changed += Number(pullDeletion(folder, pair, pair.local, options));
    folder.saveLock();
  }
  say(changed > 0 ? `${counted(changed, "file")} changed.` : "No file changed.");
  if (process.exitCode)
    warn("To keep your side, run greenroom push --force. To take the server's, remove the file and pull again.");
}
