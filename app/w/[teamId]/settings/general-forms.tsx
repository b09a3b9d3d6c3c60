"use client";

import { useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { Confirm, DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input, Select, VERBATIM } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";

export function WorkspaceForm({ name, timeZone, zones }: { name: string; timeZone: string; zones: string[] }) {
  return (
    <ActForm
      name="update_workspace"
      input={({ text }) => ({ name: text("name"), timeZone: text("timeZone") })}
      success="Workspace saved"
      className="p-4"
    >
      <div className="grid max-w-2xl gap-4 sm:grid-cols-2">
        <Field label="Name" name="name">
          <Input defaultValue={name} required />
        </Field>
        <Field label="Time zone" name="timeZone" hint="Everyone sees times and days in this zone.">
          <Select defaultValue={timeZone}>
            {zones.map((zone) => (
              <option key={zone} value={zone}>
                {zone.replaceAll("_", " ")}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <Submit variant="secondary">Save</Submit>
    </ActForm>
  );
}

export function MainBranchForm({ mainBranch }: { mainBranch: string | null }) {
  return (
    <ActForm
      name="set_main_branch"
      input={({ text }) => ({ mainBranch: text("mainBranch").trim() || null })}
      success="Main branch saved"
      className="p-4"
    >
      <Field
        label="Main branch"
        name="mainBranch"
        className="max-w-2xl"
        hint="Results that are uploaded from any other branch count as work in progress. Stored ones stay as they are."
      >
        <Input defaultValue={mainBranch ?? ""} placeholder="main or master" {...VERBATIM} />
      </Field>
      <Submit variant="secondary">Set branch</Submit>
    </ActForm>
  );
}

/** For a call after which this workspace's pages are closed to the person. */
function useGoHome() {
  const router = useRouter();
  return { refresh: false, onDone: () => router.replace("/") };
}

export function LeaveWorkspace({ name }: { name: string }) {
  return (
    <Confirm
      trigger={<Button>Leave workspace</Button>}
      title={`Leave ${name}?`}
      description="Your connections to it and your open invitations end for good. To come back you need a new invitation."
      name="leave_workspace"
      input={{}}
      confirm="Leave"
      danger
      {...useGoHome()}
    />
  );
}

export function DeleteWorkspace({ name }: { name: string }) {
  return (
    <Prompt
      trigger={<Button className="text-bad">Delete workspace</Button>}
      title={`Delete ${name}?`}
      description="Its workflows, runs, tests, secrets, Data Stores, connections and activity log are deleted for everyone. There is no way back."
    >
      <ActForm name="delete_workspace" input={({ text }) => ({ name: text("name") })} {...useGoHome()}>
        <Field label={`Type “${name}” to confirm`} name="name">
          <Input autoComplete="off" required />
        </Field>
        <DialogActions>
          <Submit variant="danger">Delete for good</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
