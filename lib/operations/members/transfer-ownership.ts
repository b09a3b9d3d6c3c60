import { z } from "zod";
import { memberTarget, requireMember, setRole, takeMembersTurn } from "@/lib/access/members/membership";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";

export const transferOwnership = defineChange({
  name: "transfer_ownership",
  toolset: "admin",
  title: "Transfer the workspace",
  description: "Makes another member (userId from list_members) an owner, and you an admin.",
  permission: "own",
  action: "workspaces.transferred",
  input: { userId: fields.id("From list_members.") },
  output: z.object({ userId: z.string() }),
  async handle({ tx, caller }, { userId }) {
    const seat = await takeMembersTurn(tx, caller, "own");
    if (userId === seat.user.id)
      throw new Refusal("INVALID_INPUT", "userId: You own this workspace already.", "Choose another member.");
    const [from, to] = [await requireMember(tx, seat, seat.user.id), await requireMember(tx, seat, userId)];
    await setRole(tx, seat, to, "owner");
    await setRole(tx, seat, from, "admin");
    return {
      result: { userId },
      entry: {
        summary: `transferred the workspace to ${to.name}`,
        target: memberTarget(to),
        before: { [from.email]: from.role, [to.email]: to.role },
        after: { [from.email]: "admin", [to.email]: "owner" },
      },
    };
  },
});
