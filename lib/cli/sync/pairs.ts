// Sets the files beside the server's workflows, and says which side has changed since they last agreed.
import { listWorkflows, type Server } from "../remote/server";
import { showProgress } from "../remote/terminal";
import type { Folder, LocalFile } from "./folder";
import { type Base, digestOf, digestOfCase, type FileCase } from "./format";
import { fetchWorkflow, type RemoteCase, type RemoteWorkflow } from "./remote";

/** Which side has changed. `hidden`: the token may not read the server's. */
export type Changed = "neither" | "local" | "server" | "both" | "hidden";

/** Each is a digest, or undefined where that side has no such thing. */
function changedOf(local?: string, remote?: string | null, base?: string): Changed {
  if (remote === null) return "hidden";
  if (local === remote) return "neither";
  return local === base ? "server" : remote === base ? "local" : "both";
}

/** By ID. Something with no ID yet pairs with a free one of its name, so that pushing it twice creates it once. */
function pairUp<Local, Remote extends { name: string }, Id>(
  locals: Local[],
  remotes: Remote[],
  keyOf: (local: Local) => { id: Id | undefined; name: string },
  idOf: (remote: Remote) => Id,
) {
  const byId = new Map(remotes.map((remote) => [idOf(remote), remote]));
  const claimed = new Set(locals.map((local) => keyOf(local).id));
  const free = remotes.filter((remote) => !claimed.has(idOf(remote)));
  const pairs = locals.map((local): { local?: Local; remote?: Remote } => {
    const { id, name } = keyOf(local);
    if (id !== undefined) return { local, remote: byId.get(id) };
    const at = free.findIndex((remote) => remote.name === name);
    return { local, remote: at < 0 ? undefined : free.splice(at, 1)[0] };
  });
  return pairs.concat(free.map((remote) => ({ remote })));
}

export interface CasePair {
  name: string;
  local?: FileCase;
  remote?: RemoteCase;
  changed: Changed;
}

export interface Pair {
  local?: LocalFile;
  remote?: RemoteWorkflow;
  base?: Base;
  definition: Changed;
  cases: CasePair[];
}

function compare(local?: LocalFile, remote?: RemoteWorkflow, base?: Base): Pair {
  const keyOf = ({ id, name }: FileCase) => ({ id, name });
  const cases = pairUp(local?.cases ?? [], remote?.cases ?? [], keyOf, ({ id }) => id).map(({ local, remote }) => {
    const known = base?.cases[remote?.id ?? local?.id ?? 0];
    const changed = changedOf(local && digestOfCase(local), remote?.digest, known?.digest);
    return { name: local?.name ?? remote?.name ?? "", local, remote, changed };
  });
  const [ours, theirs] = [local, remote].map((side) => side && digestOf(side.definition));
  return { local, remote, base, definition: changedOf(ours, theirs, base?.definition), cases };
}

/** With `onlyKnown`, the workflows that this folder has never held are left out. */
export async function readPairs(server: Server, { files, lock }: Folder, onlyKnown: boolean) {
  const keyOf = ({ workflowId, definition }: LocalFile) => ({ id: workflowId, name: definition.name });
  const matched = pairUp(files, await listWorkflows(server), keyOf, ({ workflowId }) => workflowId);
  const pairs: Pair[] = [];
  for (const [index, { local, remote }] of matched.entries()) {
    const base = lock.workflows[remote?.workflowId ?? local?.workflowId ?? ""];
    if (onlyKnown && !local && !base) continue;
    showProgress(`Reading workflow ${index + 1} of ${matched.length}…`);
    pairs.push(compare(local, remote && (await fetchWorkflow(server, remote.workflowId, base)), base));
  }
  return pairs;
}

export const changesOf = ({ definition, cases }: Pair) => new Set([definition, ...cases.map(({ changed }) => changed)]);

/** Records that a case now stands the same on both sides, or is gone from both. */
export function agreeOn(base: Base, { local, remote }: Pick<CasePair, "local" | "remote">) {
  if (local?.id !== undefined) Reflect.deleteProperty(base.cases, local.id);
  if (remote?.digest) base.cases[remote.id] = { digest: remote.digest, updatedAt: remote.updatedAt };
}

export const HIDDEN =
  "holds data from a Data Store or a called workflow, which this token may not read, and is left as it is";
