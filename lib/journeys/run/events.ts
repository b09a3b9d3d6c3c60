import { z } from "zod";

export const STATUSES = [
  "completed",
  "exited",
  "validationStopped",
  "actionFailed",
  "deadEnd",
  "stopped",
  "error",
  "needsInput",
  "needsMock",
  "limitReached",
] as const;
export type Status = (typeof STATUSES)[number];

export const TASK_STATUSES = ["notStarted", "inProgress", "completed", "cannotStart", "notApplicable"] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export const eventSchema = z.object({
  type: z.enum(["shown", "skipped", "route", "noRoute", "invalid", "action", "control"]),
  pageId: z.string(),
  repeatIndex: z.number().optional(),
  route: z.number().optional().describe("The index of the route taken, among the page's."),
  detail: z.string().optional(),
});
export type JourneyEvent = z.infer<typeof eventSchema>;
