// What the tools that list something inside an integration's service share.
import { z } from "zod";
import { requireUnpaused } from "@/lib/access/safeguards";
import type { Caller } from "@/lib/access/seat";
import { recordRefusal } from "@/lib/activity/refusals";
import { StepFailure } from "@/lib/engine/failure";
import { Refusal } from "@/lib/errors";
import { inspect } from "./inspect";
import type { JsonObject } from "@/lib/json";
import { namePageInput, pageOutput } from "../paging";
import { integrationName, integrationNotFound, integrationTarget } from "./integrations";

export const remoteListInput = {
  integration: integrationName,
  search: z.string().max(200).default("").describe("Only those whose name holds this text, in any case."),
  ...namePageInput,
};

export const remoteListOutput = <Item extends z.ZodType>(item: Item) =>
  pageOutput(item).extend({
    status: z.enum(["succeeded", "failed"]),
    failure: z.object({ code: z.string(), message: z.string(), hint: z.string().nullable() }).nullable(),
  });

/** As with a step, a call that is let in and then fails is an answer whose status is "failed". */
export async function remoteList<Item>(
  caller: Caller,
  { tool, driver, params }: { tool: string; driver: string; params: JsonObject & { integration: string } },
  page: (found: Item[]) => { items: Item[]; nextCursor: string | null },
) {
  requireUnpaused(caller, "preview");
  const answer = await inspect(caller, driver, params);
  if (!(answer instanceof StepFailure)) {
    return { status: "succeeded" as const, failure: null, ...page(answer.output as Item[]) };
  }
  const { code, message, details } = answer;
  if (code === "NOT_FOUND") throw integrationNotFound(params.integration);
  if (code === "MCP_TEST_SECRETS_REFUSED") {
    const { integration } = params;
    await recordRefusal(
      caller,
      { action: "tools.called", tool, attempt: `look inside ${integration}`, target: integrationTarget(integration) },
      new Refusal("PERMISSION_DENIED", message, details.hint ?? ""),
    );
  }
  const failure = { code, message, hint: details.hint ?? null };
  return { status: "failed" as const, failure, items: [], nextCursor: null };
}
