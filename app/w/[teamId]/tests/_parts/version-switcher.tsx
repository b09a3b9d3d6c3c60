"use client";

import { Check, ChevronDown, GitBranch, Pencil, Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { usePathname, useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { Confirm, DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { count } from "@/app/_ui/format";
import { Menu, MenuItem, MenuSeparator } from "@/app/_ui/menu";
import { withQuery } from "@/app/_ui/query";
import { useAsking } from "@/app/_ui/use-asking";
import type { ResultOf } from "@/lib/operations/catalogue";

type Version = ResultOf<"get_workspace_versions">["items"][number];

/** The first of `versions` is Main, which cannot be renamed or deleted. */
export function VersionSwitcher(props: { versions: Version[]; current: Version; mayEdit: boolean }) {
  const { versions, current, mayEdit } = props;
  const [router, path] = [useRouter(), usePathname()];
  const { asking, ask, close, shownFor } = useAsking<"new" | "rename" | "delete">();
  const hrefOf = ({ id }: { id: number }) => withQuery(path, { version: id === versions[0]?.id ? null : id });
  const isNew = asking === "new";
  const contents = `${count(current.suiteCount, "suite")} and ${count(current.planCount, "plan")}`;
  const trigger = (
    <Button aria-label={`Version: ${current.name}`}>
      <GitBranch />
      <span className="max-w-40 truncate">{current.name}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} align="end">
        {versions.map((version) => (
          <MenuItem key={version.id} asChild>
            <Link href={hrefOf(version)} prefetch={false}>
              <span className="flex-1 truncate">{version.name}</span>
              {version.id === current.id && <Check />}
            </Link>
          </MenuItem>
        ))}
        {mayEdit && (
          <>
            <MenuSeparator />
            <MenuItem onSelect={() => ask("new")}>
              <Plus />
              New version
            </MenuItem>
          </>
        )}
        {mayEdit && current.id !== versions[0]?.id && (
          <>
            <MenuItem onSelect={() => ask("rename")}>
              <Pencil />
              Rename version
            </MenuItem>
            <MenuItem onSelect={() => ask("delete")}>
              <Trash2 />
              Delete version
            </MenuItem>
          </>
        )}
      </Menu>
      <Prompt
        {...shownFor("new", "rename")}
        title={isNew ? "New version" : `Rename “${current.name}”`}
        description={
          isNew
            ? `Copies the ${contents} of “${current.name}”. Cases stay shared, and the copies' schedules are not armed.`
            : "Its suites and plans stay as they are."
        }
      >
        <ActForm
          name={isNew ? "create_workspace_version" : "update_workspace_version"}
          input={({ text }) => ({ name: text("name"), workspace_version_id: current.id })}
          success="Version saved"
          onDone={(saved) => (close(), router.push(hrefOf(saved)))}
        >
          <Field label="Name" name="name">
            <Input required placeholder="Release 2.0" defaultValue={isNew ? "" : current.name} />
          </Field>
          <DialogActions>
            <Submit>Save version</Submit>
          </DialogActions>
        </ActForm>
      </Prompt>
      <Confirm
        {...shownFor("delete")}
        name="delete_workspace_version"
        input={{ workspace_version_id: current.id }}
        title={`Delete “${current.name}”?`}
        description={`Its ${contents} are deleted for good, and those that are running stop. Cases and executions stay.`}
        confirm="Delete version"
        success="Version deleted"
        refresh={false}
        onDone={() => router.replace(path)}
        danger
      />
    </>
  );
}
