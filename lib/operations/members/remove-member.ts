import { z } from "zod";
import type { Transaction } from "@/db/client";
import { memberTarget, requireMember, setRole, takeMembersTurn } from "@/lib/access/members/membership";
import type { Seat } from "@/lib/access/seat";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";

const output = z.object({ userId: z.string(), revokedConnections: z.number() });

async function remove(tx: Transaction, seat: Seat, userId: string) {
  const member = await requireMember(tx, seat, userId);
  const ended = await setRole(tx, seat, member, null);
  return {
    result: { userId, ...ended },
    entry: {
      summary: userId === seat.user.id ? "left the workspace" : `removed ${member.name} from the workspace`,
      target: memberTarget(member),
      before: { email: member.email, role: member.role },
      after: { role: null, ...ended },
    },
  };
}

export const removeMember = defineChange({
  name: "remove_member",
  toolset: "admin",
  title: "Remove a member",
  description:
    "Removes a person (userId from list_members), and ends their connections and open invitations here for good. What they built stays. Only an owner, in the dashboard, removes an owner.",
  permission: "administer",
  action: "members.removed",
  destructive: true,
  input: { userId: fields.id("From list_members.") },
  output,
  handle: async ({ tx, caller }, { userId }) => remove(tx, await takeMembersTurn(tx, caller, "administer"), userId),
});

export const leaveWorkspace = defineChange({
  name: "leave_workspace",
  toolset: "admin",
  title: "Leave the workspace",
  description: "Removes you, and ends your connections and open invitations here for good.",
  permission: "leave",
  action: "members.left",
  destructive: true,
  input: {},
  output,
  handle: async ({ tx, caller }) => remove(tx, await takeMembersTurn(tx, caller, "leave"), caller.user.id),
});
