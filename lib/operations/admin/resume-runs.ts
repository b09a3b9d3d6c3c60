import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { workspaces } from "@/db/schema/tenants";
import { defineChange } from "../define";

export const resumeRuns = defineChange({
  name: "resume_runs",
  toolset: "admin",
  title: "Resume runs",
  description: "Lets connections start runs again after stop_all_runs. The runs that it cancelled stay cancelled.",
  permission: "administer",
  action: "safeguards.resumed",
  input: {},
  output: z.object({ stopped: z.literal(false) }),
  async handle({ tx, caller }) {
    const { id, name } = caller.workspace;
    const changed = await tx
      .update(workspaces)
      .set({ stopped: false })
      .where(and(eq(workspaces.id, id), eq(workspaces.stopped, true)))
      .returning({ id: workspaces.id });
    const entry = {
      summary: "let connections start runs again",
      target: { type: "safeguards", id, name },
      before: { stopped: true },
      after: { stopped: false },
    };
    return { result: { stopped: false as const }, entry: changed.length > 0 ? entry : null };
  },
});
