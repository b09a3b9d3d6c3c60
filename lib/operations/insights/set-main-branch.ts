import { eq } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/tenants";
import { workspaceTarget } from "@/lib/access/accounts/workspaces";
import { takeMembersTurn } from "@/lib/access/members/membership";
import { changesBetween } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";

export const setMainBranch = defineChange({
  name: "set_main_branch",
  toolset: "admin",
  title: "Set the main branch",
  description:
    "Names the branch whose results make the pass rate. Those of any other are work in progress. Results already stored stay as they are.",
  permission: "administer",
  action: "workspaces.updated",
  input: { mainBranch: fields.plainText(255).nullable().describe("Null: both main and master.") },
  output: z.object({ mainBranch: z.string().nullable() }),
  async handle({ tx, caller }, { mainBranch }) {
    const { workspace } = await takeMembersTurn(tx, caller, "administer");
    await tx.update(workspaces).set({ mainBranch }).where(eq(workspaces.id, workspace.id));
    const changes = changesBetween({ mainBranch: workspace.mainBranch }, { mainBranch });
    const summary = `set the main branch to ${mainBranch ?? "main or master"}`;
    return {
      result: { mainBranch },
      entry: changes ? { summary, target: workspaceTarget(workspace), ...changes } : null,
    };
  },
});
