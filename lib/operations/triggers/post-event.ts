import { z } from "zod";
import { requireUnpaused } from "@/lib/access/safeguards";
import * as fields from "@/lib/fields";
import { formatBytes, LIMITS } from "@/lib/limits";
import { resumeSoon } from "@/lib/runs/resume";
import { EVENT_TYPES } from "@/lib/steps/trigger/event";
import { postEventOnce } from "@/lib/triggers/events";
import { defineChange } from "../define";

export const postEvent = defineChange({
  name: "post_event",
  toolset: "runs",
  title: "Post an event",
  description:
    "Posts an event to the workspace. Each Live workflow whose Event trigger has that type starts one live run, with real writes. " +
    "It needs Billable runs to be on, and does not wait: get_workflow_execution reads each run.",
  permission: "operate",
  action: "events.posted",
  destructive: true,
  callsOut: true,
  input: {
    type: z.enum(EVENT_TYPES),
    data: fields.jsonObject.describe(`The event, of up to ${formatBytes(LIMITS.eventBytes)}.`),
    idempotencyKey: fields.plainText(128).optional().describe("A repeated key starts nothing more."),
  },
  output: z.object({
    eventId: z.string(),
    repeated: z
      .boolean()
      .describe("The key had been used for this event, and the runs are those that it started then."),
    runs: z.array(z.object({ workflowId: z.string(), executionId: z.string() })).describe("Those that you can see."),
  }),
  async handle({ tx, caller }, input) {
    requireUnpaused(caller, "execute");
    const result = await postEventOnce(tx, caller, input);
    const entry = { summary: `posted an event of the type ${input.type}`, after: { eventId: result.eventId } };
    return { result, entry: result.repeated ? null : entry, afterCommit: resumeSoon };
  },
});
