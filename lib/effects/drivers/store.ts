import type { Transaction } from "@/db/client";
import { journal } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import { record } from "@/lib/activity/record";
import type { FailureCode } from "@/lib/engine/failure";
import { Refusal } from "@/lib/errors";
import type { Json } from "@/lib/json";
import {
  deleteRow,
  encodeValue,
  findStore,
  getRow,
  putRow,
  type Range,
  readRows,
  type Store,
  storeTarget,
} from "@/lib/stores/rows";
import { type Call, type Driver, FailureBeforeSending, type Rehearsal } from "../driver";

type Work<Params, Result> = (tx: Transaction, store: Store, params: Params) => Promise<Result>;

function withStore<Result>(
  { workspaceId }: Rehearsal,
  name: string,
  hold: boolean,
  work: (tx: Transaction, store: Store) => Promise<Result>,
) {
  return inWorkspace(workspaceId, async (tx) => work(tx, await findStore(tx, workspaceId, name, { hold }))).catch(
    (error: unknown) => {
      throw error instanceof Refusal
        ? new FailureBeforeSending(error.code as FailureCode, error.message, { hint: error.hint })
        : error;
    },
  );
}

/** The mark is a row of the run's journal, so it outlives a restart, and a retry does not log it again. */
async function logFirstWrite(tx: Transaction, { workspaceId, name }: Store, { runId, live, caller }: Call) {
  if (runId === null || live) return;
  const marked = await tx
    .insert(journal)
    .values({ workspaceId, runId, position: `store ${name}`, entry: { ms: 0, result: { output: null } } })
    .onConflictDoNothing()
    .returning({ runId: journal.runId });
  if (marked.length === 0) return;
  await record(tx, caller(), {
    action: "data_stores.mcp_test_changed",
    tool: null,
    summary: `wrote to the Data Store “${name}” in a test`,
    target: storeTarget(name),
    after: { executionId: runId },
  });
}

const reading = <Params>(work: Work<Params, Json>): Driver<Params & { store: string }> => ({
  effect: "read",
  usesStore: true,
  perform: (params, call) =>
    withStore(call, params.store, false, async (tx, store) => ({ output: await work(tx, store, params) })),
});

const writing = <Params>(work: Work<Params, Json>): Driver<Params & { store: string; value?: Json }> => ({
  effect: "write",
  usesStore: true,
  rehearse: ({ store, value = null }, rehearsal) =>
    withStore(rehearsal, store, false, async () => void encodeValue(value)),
  perform: (params, call) =>
    withStore(call, params.store, true, async (tx, store) => {
      const output = await work(tx, store, params);
      await logFirstWrite(tx, store, call);
      // A step that was cancelled or timed out while it waited for the database writes nothing.
      call.signal.throwIfAborted();
      return { output };
    }),
});

export const storeDrivers = {
  "store/get": reading<{ key: string }>((tx, store, { key }) => getRow(tx, store, key)),
  "store/query": reading<Range>(async (tx, store, range) => {
    const { rows, more } = await readRows(tx, store, range);
    return { rows: rows.map(({ key, value }) => ({ key, value })), more };
  }),
  "store/put": writing<{ key: string; value: Json }>(async (tx, store, { key, value }) => ({
    key,
    created: await putRow(tx, store, key, value),
  })),
  "store/delete": writing<{ key: string }>(async (tx, store, { key }) => ({
    key,
    deleted: await deleteRow(tx, store, key),
  })),
};
