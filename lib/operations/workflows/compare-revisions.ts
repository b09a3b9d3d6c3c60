import { z } from "zod";
import * as fields from "@/lib/fields";
import { compareDefinitions, describeDifference, differenceSchema } from "@/lib/workflows/compare";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, readDefinition } from "@/lib/workflows/revisions";
import { bytesOf, clip, leading, responseBudget } from "../budget";
import { defineQuery } from "../define";
import { numberPageInput, pageOf, pageOutput } from "../paging";

const OTHER_FIELDS_BYTES = 200;
const PATH_BYTES = 500;
const MOST_BYTES = 32_000;

const item = differenceSchema.extend({
  truncated: z.literal(true).optional().describe("Its values or last lines did not fit. get_workflow reads them."),
});

function fit(difference: z.infer<typeof item>, bytes: number): z.infer<typeof item> {
  if (bytesOf(difference) <= bytes) return difference;
  const { before: _before, after: _after, lines, path, ...rest } = difference;
  const head = { ...rest, path: clip(path, PATH_BYTES), truncated: true as const };
  return { ...head, lines: lines && leading(lines, bytes - bytesOf(head)) };
}

export const compareRevisions = defineQuery({
  name: "compare_revisions",
  toolset: "workflows",
  title: "Compare two revisions",
  description:
    "Lists what differs between two revisions (from list_revisions) of a workflow (workflowId from list_workflows): the steps " +
    "added and removed, and each changed value by its step and path. Code and other text of several lines come as a line diff.",
  permission: "read",
  input: {
    workflowId: fields.workflowId,
    from: fields.revision.optional().describe("Default: the one before `to`."),
    to: fields.revision.optional().describe("Default: the newest."),
    ...numberPageInput,
  },
  output: pageOutput(item).extend({
    from: z.number(),
    to: z.number(),
    steps: z.object({ added: z.number(), removed: z.number(), changed: z.number() }).describe("On all pages."),
    total: z.number().describe("How many differences there are on all pages."),
  }),
  async handle({ tx, caller }, { workflowId, cursor, limit, ...wanted }) {
    const newest = newestOf(await findWorkflow(tx, caller, workflowId));
    const to = wanted.to ?? newest.revision;
    const from = wanted.from ?? Math.max(1, to - 1);
    const read = (revision: number) => readDefinition(tx, { ...newest, revision });
    const after = await read(to);
    const { steps, found } = compareDefinitions(await read(from), after);

    const start = Number(cursor ?? 0);
    const each = Math.min(MOST_BYTES, responseBudget(caller) / 2);
    const rows = found.slice(start, start + limit + 1).map((one) => fit(describeDifference(one), each));
    const page = pageOf(caller, rows, limit, (last) => String(start + rows.indexOf(last) + 1), OTHER_FIELDS_BYTES);
    return { from, to, steps, total: found.length, ...page };
  },
});
