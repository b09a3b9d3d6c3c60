import { ROLE_DETAILS } from "@/app/_account/roles";
import { Fieldset, Radio } from "@/app/_ui/field";
import type { Role } from "@/lib/access/levels";

export function RoleChoice({ roles, current }: { roles: readonly Role[]; current: Role }) {
  return (
    <Fieldset legend="Role">
      {roles.map((role) => (
        <Radio
          key={role}
          name="role"
          value={role}
          defaultChecked={role === current}
          label={ROLE_DETAILS[role].label}
          hint={ROLE_DETAILS[role].may}
        />
      ))}
    </Fieldset>
  );
}
