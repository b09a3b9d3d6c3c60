import { z } from "zod";
import { ROLES } from "@/lib/access/levels";
import { memberTarget, requireMember, setRole, takeMembersTurn } from "@/lib/access/members/membership";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";

export const updateMember = defineChange({
  name: "update_member",
  toolset: "admin",
  title: "Change a member's role",
  description:
    "Changes a member's role (userId from list_members). It binds their connections from the next call. Only an owner, in the dashboard, makes or changes an owner.",
  permission: "administer",
  action: "members.updated",
  input: { userId: fields.id("From list_members."), role: z.enum(ROLES) },
  output: z.object({ userId: z.string(), role: z.enum(ROLES) }),
  async handle({ tx, caller }, { userId, role }) {
    const seat = await takeMembersTurn(tx, caller, "administer");
    const member = await requireMember(tx, seat, userId);
    if (member.role === role) return { result: { userId, role }, entry: null };
    await setRole(tx, seat, member, role);
    return {
      result: { userId, role },
      entry: {
        summary: `changed the role of ${member.name} from ${member.role} to ${role}`,
        target: memberTarget(member),
        before: { role: member.role },
        after: { role },
      },
    };
  },
});
