"use client";

import { Crown, UserCog, UserMinus } from "lucide-react";
import { Confirm, DialogActions, Prompt } from "@/app/_ui/dialog";
import { ActForm, Submit } from "@/app/_ui/form";
import { MenuItem, RowMenu } from "@/app/_ui/menu";
import { useAsking } from "@/app/_ui/use-asking";
import { INVITABLE_ROLES, ROLES } from "@/lib/access/levels";
import type { Member } from "@/lib/access/members/membership";
import { RoleChoice } from "./role-choice";

type Question = "role" | "transfer" | "remove";

export function MemberMenu({ member, isOwner, isSelf }: { member: Member; isOwner: boolean; isSelf: boolean }) {
  const { userId, name, email } = member;
  const { ask, close, shownFor } = useAsking<Question>();
  return (
    <>
      <RowMenu name={name}>
        <MenuItem onSelect={() => ask("role")}>
          <UserCog />
          Change role
        </MenuItem>
        {isOwner && !isSelf && (
          <MenuItem onSelect={() => ask("transfer")}>
            <Crown />
            Transfer ownership
          </MenuItem>
        )}
        {!isSelf && (
          <MenuItem onSelect={() => ask("remove")}>
            <UserMinus />
            Remove from workspace
          </MenuItem>
        )}
      </RowMenu>
      <Prompt
        {...shownFor("role")}
        title={isSelf ? "Change your role" : `Change the role of ${name}`}
        description="It holds at once, for connections too."
      >
        <ActForm
          name="update_member"
          input={({ text }) => ({ userId, role: ROLES.find((role) => role === text("role")) ?? member.role })}
          success="Role changed"
          onDone={close}
        >
          <RoleChoice roles={isOwner ? ROLES : INVITABLE_ROLES} current={member.role} />
          <DialogActions>
            <Submit>Change role</Submit>
          </DialogActions>
        </ActForm>
      </Prompt>
      <Confirm
        {...shownFor("transfer")}
        title={`Transfer the workspace to ${name}?`}
        description={`${email} becomes an owner, and you an admin. Only an owner can undo that.`}
        name="transfer_ownership"
        input={{ userId }}
        confirm="Transfer"
        success="Workspace transferred"
        danger
      />
      <Confirm
        {...shownFor("remove")}
        title={`Remove ${name}?`}
        description={`${email} loses access at once. Their connections and open invitations end for good. What they built stays.`}
        name="remove_member"
        input={{ userId }}
        confirm="Remove"
        success={`${name} was removed`}
        danger
      />
    </>
  );
}
