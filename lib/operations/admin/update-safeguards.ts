import { eq } from "drizzle-orm";
import { workspaces } from "@/db/schema/tenants";
import { SAFEGUARD_LABELS, type Safeguards, safeguardsSchema } from "@/lib/access/safeguards";
import { changesBetween } from "@/lib/activity/entry";
import { defineChange } from "../define";

function describe(changed: Partial<Safeguards>) {
  const names = Object.keys(changed) as (keyof Safeguards)[];
  if (names.join() === "billableRuns") return `turned Billable runs ${changed.billableRuns ? "on" : "off"}`;
  return `changed the safeguard${names.length > 1 ? "s" : ""} ${new Intl.ListFormat("en").format(names.map((name) => SAFEGUARD_LABELS[name]))}`;
}

export const updateSafeguards = defineChange({
  name: "update_safeguards",
  toolset: "admin",
  title: "Change the safeguards",
  description:
    "Changes the workspace's MCP safeguards. What is not passed stays. The change holds from the next call, on every server.",
  permission: "administer",
  action: "safeguards.updated",
  input: safeguardsSchema.partial().shape,
  output: safeguardsSchema,
  async handle({ tx, caller }, input) {
    const { id, name } = caller.workspace;
    const [row] = await tx.select().from(workspaces).where(eq(workspaces.id, id)).for("no key update");
    const old = safeguardsSchema.parse(row);
    const next = safeguardsSchema.parse({ ...old, ...input });
    const changes = changesBetween(old, next);
    if (!changes) return { result: next, entry: null };
    await tx.update(workspaces).set(next).where(eq(workspaces.id, id));
    return {
      result: next,
      entry: { summary: describe(changes.after), target: { type: "safeguards", id, name }, ...changes },
    };
  },
});
