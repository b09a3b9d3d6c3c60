"use client";

import { useState } from "react";
import { DialogActions } from "@/app/_ui/dialog";
import { Field, Input, Select } from "@/app/_ui/field";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import { useCloseSheet } from "@/app/_ui/url-sheet";
import type { CaseType } from "@/lib/cases/types/all";
import type { ResultOf } from "@/lib/operations/catalogue";
import { TYPE_NAMES, TYPES } from "../_parts/case-types";
import type { Suite } from "../_parts/load";
import { CasePicker } from "./case-picker";

interface Props {
  /** Absent for a new one. */
  suite?: ResultOf<"get_test_suite">;
  tree: Suite[];
  versionId: number;
  mayEdit: boolean;
}

/** Neither the suite itself, nor one nested in it. */
function placesFor(tree: Suite[], suiteId?: number) {
  const within = new Set([suiteId]);
  for (const { id, parentId } of tree) if (within.has(parentId)) within.add(id);
  return tree.filter(({ id }) => !within.has(id));
}

export function SuiteForm({ suite, tree, versionId, mayEdit }: Props) {
  const [type, setType] = useState(suite?.testType ?? "BROWSER");
  const [caseIds, setCaseIds] = useState(suite?.testCaseIds ?? []);
  const close = useCloseSheet();
  const input = ({ text, number }: FormValues) => ({
    ...{ name: text("name"), description: text("description"), tags: text("tags") },
    ...{ parent_id: number("parent_id"), test_case_ids: caseIds },
    ...(suite ? { suiteId: suite.id } : { test_type: type, workspace_version_id: versionId }),
  });
  return (
    <ActForm
      guarded
      name={suite ? "update_test_suite" : "create_test_suite"}
      input={input}
      success="Suite saved"
      onDone={close}
    >
      <fieldset disabled={!mayEdit} className="min-w-0 space-y-4">
        <Field label="Name" name="name">
          <Input required defaultValue={suite?.name} />
        </Field>
        <Field label="Description" name="description">
          <Input defaultValue={suite?.description} />
        </Field>
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Type" hint="It cannot be changed later.">
            <Select
              disabled={suite !== undefined}
              value={type}
              onChange={({ target }) => (setType(target.value as CaseType), setCaseIds([]))}
            >
              {TYPES.map((one) => (
                <option key={one} value={one}>
                  {TYPE_NAMES[one]}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Nested in" name="parent_id" hint="It runs wherever that suite does.">
            <Select defaultValue={suite?.parentId}>
              <option value={0}>No suite</option>
              {placesFor(tree, suite?.id).map(({ id, name, depth }) => (
                <option key={id} value={id}>
                  {"\u2003".repeat(depth) + name}
                </option>
              ))}
            </Select>
          </Field>
        </div>
        <Field label="Tags" name="tags" hint="With commas between them.">
          <Input placeholder="smoke, checkout" defaultValue={suite?.tags.join(", ")} />
        </Field>
        <CasePicker key={type} type={type} chosen={caseIds} onChange={setCaseIds} />
      </fieldset>
      {mayEdit && (
        <DialogActions>
          <Submit>Save suite</Submit>
        </DialogActions>
      )}
    </ActForm>
  );
}
