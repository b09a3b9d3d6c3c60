import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { findEvidence } from "@/lib/evidence/find";
import { consoleEntrySchema, type Log, networkEntrySchema } from "@/lib/evidence/logs";
import { defineQuery } from "../define";
import { numberPageInput, pageOf, pageOutput } from "../paging";
import { evidenceInput } from "./evidence";

const input = { ...evidenceInput, errorsOnly: z.boolean().default(false), ...numberPageInput };

const outputOf = <Entry extends z.ZodType>(entry: Entry) =>
  pageOutput(entry).extend({
    attempt: z.number(),
    omitted: z.number().describe("How many entries came after the limit, and were not kept."),
  });

function pageOfLog<Entry>(
  caller: Caller,
  { entries, omitted }: Log<Entry>,
  { errorsOnly, cursor, limit }: { errorsOnly: boolean; cursor?: string; limit: number },
  isError: (entry: Entry) => boolean,
) {
  const rest = entries.slice(Number(cursor ?? 0)).filter((entry) => !errorsOnly || isError(entry));
  return { ...pageOf(caller, rest, limit, (entry) => String(entries.indexOf(entry) + 1)), omitted };
}

export const getConsoleLogs = defineQuery({
  name: "get_console_logs",
  toolset: "plans",
  title: "Read a browser's console",
  description:
    "Gives what the pages of a browser case logged and threw, and the dialogs that they showed, in order. Secrets are masked. get_test_case_results supplies resultId.",
  permission: "read",
  input,
  output: outputOf(consoleEntrySchema),
  async handle({ tx, caller }, given) {
    const { attempt, console } = await findEvidence(tx, caller, given.resultId, given.attempt);
    return { attempt, ...pageOfLog(caller, console, given, ({ level }) => level === "error") };
  },
});

export const getNetworkLogs = defineQuery({
  name: "get_network_logs",
  toolset: "plans",
  title: "Read a browser's requests",
  description:
    "Gives the requests that the pages of a browser case made, in order, with each one's status or why it failed. It holds no headers or bodies, and secrets are masked. get_test_case_results supplies resultId.",
  permission: "read",
  input,
  output: outputOf(networkEntrySchema),
  async handle({ tx, caller }, given) {
    const { attempt, network } = await findEvidence(tx, caller, given.resultId, given.attempt);
    const page = pageOfLog(caller, network, given, ({ status = 0, failure }) => status >= 400 || failure !== undefined);
    return { attempt, ...page };
  },
});
