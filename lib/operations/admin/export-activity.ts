import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { recheckSeat } from "@/lib/access/members/membership";
import type { Caller } from "@/lib/access/seat";
import { CSV_TYPE, toCsv } from "@/lib/csv";
import { defineChange } from "../define";
import { activityFilters, readActivity } from "./list-activity";

const BATCH = 1000;

type Entry = Awaited<ReturnType<typeof readActivity>>[number];
type Filters = Omit<Parameters<typeof readActivity>[2], "cursor" | "limit">;

const COLUMNS: Record<string, (entry: Entry) => unknown> = {
  at: ({ at }) => at,
  action: ({ action }) => action,
  outcome: ({ outcome }) => outcome,
  count: ({ count }) => count,
  person: ({ actor }) => actor.name,
  email: ({ actor }) => actor.email,
  connection: ({ actor }) => actor.connectionName,
  client: ({ actor }) => actor.client,
  summary: ({ summary }) => summary,
  door: ({ door }) => door,
  address: ({ address }) => address,
  tool: ({ tool }) => tool,
  targetType: ({ target }) => target?.type,
  target: ({ target }) => target?.name,
  before: ({ before }) => before,
  after: ({ after }) => after,
  errorCode: ({ error }) => error?.code,
  error: ({ error }) => error?.message,
  id: ({ id }) => id,
  userId: ({ actor }) => actor.userId,
  connectionId: ({ actor }) => actor.connectionId,
  targetId: ({ target }) => target?.id,
};

const csv = (entries: Entry[], first: boolean) => toCsv(COLUMNS, entries, first);

function json(entries: Entry[], first: boolean, last: boolean) {
  const lines = entries.map((entry, index) => `${first && index === 0 ? "" : ","}\n${JSON.stringify(entry)}`);
  return `${first ? "[" : ""}${lines.join("")}${last ? "\n]\n" : ""}`;
}

const EXPORT_FORMATS = {
  csv: { type: CSV_TYPE, write: csv },
  json: { type: "application/json", write: json },
};

/** Reads a batch only when the client has taken the last, each in a short transaction that checks the right again. */
function download(caller: Caller, format: keyof typeof EXPORT_FORMATS, filters: Filters) {
  let cursor: string | undefined;
  return new ReadableStream<Uint8Array>(
    {
      async pull(stream) {
        const entries = await inWorkspace(caller.workspace.id, async (tx) => {
          await recheckSeat(tx, caller, "administer");
          return readActivity(tx, caller.workspace.id, { ...filters, cursor, limit: BATCH });
        });
        const last = entries.length < BATCH;
        stream.enqueue(Buffer.from(EXPORT_FORMATS[format].write(entries, !cursor, last)));
        cursor = entries.at(-1)?.id;
        if (last) stream.close();
      },
    },
    { highWaterMark: 0 },
  );
}

/** Not in the catalogue, because its answer is a file: transports/downloads.ts serves it. */
export const exportActivity = defineChange({
  name: "export_activity",
  toolset: "admin",
  title: "Export the activity log",
  description: "Streams every entry that matches the filters, newest first.",
  permission: "administer",
  action: "activity.exported",
  input: { format: z.enum(["csv", "json"]).default("csv"), ...activityFilters },
  output: z.object({
    fileName: z.string(),
    contentType: z.string(),
    body: z.custom<ReadableStream<Uint8Array>>(),
  }),
  handle: async ({ caller }, { format, ...filters }) => ({
    result: {
      fileName: `activity-${new Date().toISOString().slice(0, 10)}.${format}`,
      contentType: EXPORT_FORMATS[format].type,
      body: download(caller, format, filters),
    },
    entry: { summary: `exported the activity log as ${format.toUpperCase()}`, after: { format, ...filters } },
  }),
});
