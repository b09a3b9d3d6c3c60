import { and, eq, or } from "drizzle-orm";
import { z } from "zod";
import { memberships, users } from "@/db/schema/tenants";
import { ROLES } from "@/lib/access/levels";
import { memberColumns } from "@/lib/access/members/membership";
import * as fields from "@/lib/fields";
import { defineQuery } from "../define";
import { after, holding, namePageInput, pageOf, pageOutput } from "../paging";

export const listMembers = defineQuery({
  name: "list_members",
  toolset: "admin",
  title: "List members",
  description: "Lists the workspace's people and their roles, in the order of their addresses.",
  permission: "administer",
  input: {
    search: fields.search.describe("Only people whose name or address holds this text, in any case."),
    ...namePageInput,
  },
  output: pageOutput(
    z.object({
      userId: z.string(),
      name: z.string(),
      email: z.string(),
      emailConfirmed: z.boolean().describe("False where the account was made from a link that an admin handed over."),
      role: z.enum(ROLES),
      joinedAt: z.string(),
    }),
  ),
  async handle({ tx, caller }, { search, cursor, limit }) {
    const rows = await tx
      .select({ ...memberColumns, emailConfirmed: users.emailConfirmed, joinedAt: memberships.createdAt })
      .from(memberships)
      .innerJoin(users, eq(users.id, memberships.userId))
      .where(
        and(
          eq(memberships.workspaceId, caller.workspace.id),
          or(holding(users.name, search), holding(users.email, search)),
          after(users.email, cursor),
        ),
      )
      .orderBy(users.email)
      .limit(limit + 1);
    const items = rows.map((row) => ({ ...row, joinedAt: row.joinedAt.toISOString() }));
    return pageOf(caller, items, limit, (item) => item.email);
  },
});
