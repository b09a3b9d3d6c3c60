import { eq } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/tenants";
import { workspaceTarget } from "@/lib/access/accounts/workspaces";
import { takeMembersTurn } from "@/lib/access/members/membership";
import { changesBetween } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { followTimeZone } from "@/lib/insights/reviews/weekly";
import { defineChange } from "../define";

export const updateWorkspace = defineChange({
  name: "update_workspace",
  toolset: "admin",
  title: "Change the workspace",
  description: "Changes the workspace's name or the time zone that its pages use. What is not passed stays.",
  permission: "administer",
  action: "workspaces.updated",
  input: { name: fields.name.optional(), timeZone: fields.timeZone.optional() },
  output: z.object({ name: z.string(), timeZone: z.string() }),
  async handle({ tx, caller }, input) {
    const { id, name, timeZone } = (await takeMembersTurn(tx, caller, "administer")).workspace;
    const next = { name: input.name ?? name, timeZone: input.timeZone ?? timeZone };
    const changes = changesBetween({ name, timeZone }, next);
    if (!changes) return { result: next, entry: null };
    await tx.update(workspaces).set(next).where(eq(workspaces.id, id));
    if (next.timeZone !== timeZone) await followTimeZone(tx, { id, ...next });
    const summary = [
      next.name !== name && `renamed the workspace to “${next.name}”`,
      next.timeZone !== timeZone && `set the time zone to ${next.timeZone}`,
    ]
      .filter(Boolean)
      .join(" and ");
    return { result: next, entry: { summary, target: workspaceTarget({ id, ...next }), ...changes } };
  },
});
