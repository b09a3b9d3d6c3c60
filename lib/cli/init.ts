import { z } from "zod";
import { linkTo } from "@/lib/config";
import * as fields from "@/lib/fields";
import { invoke } from "@/lib/operations/invoke";
import { parseInput } from "@/lib/parse-input";
import { ownNewWorkspace } from "./owner";
import { withDatabase } from "./with-database";

const initOptions = z.object({
  email: fields.email,
  workspace: fields.name,
  name: fields.name.optional(),
  json: z.boolean().optional(),
});

export async function init(options: unknown) {
  const { email, workspace, name, json } = parseInput(initOptions, options);
  await withDatabase(async () => {
    const owner = await ownNewWorkspace({ name: workspace }, email, name);
    const { token } = await invoke([owner], "create_connection", { name: "Admin token", level: "admin" });
    const made = { teamId: owner.workspace.id, adminToken: String(token) };
    console.log(
      json
        ? JSON.stringify(made)
        : `Created “${workspace}” for ${email}.\n\n  teamId       ${made.teamId}\n  Admin token  ${made.adminToken} (shown only now)\n\nRun greenroom serve, and sign in at ${linkTo("/")}`,
    );
  });
}
