"use client";

import { Play } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Select } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { useLeave } from "@/app/_ui/unsaved";
import { useAct, useRefusalToast } from "@/app/_ui/use-act";
import { pagesOf } from "@/lib/links";
import { type Available, DeviceOptions, NoBrowser } from "../../_parts/browsers";
import type { NoteSummary } from "../../_parts/load";
import { BaseUrl, NoteFields, sharedSettings, type Variables, VariablesField } from "../../_parts/run-settings";
import { useOpenExecution } from "../../_parts/use-open-execution";

export function RunCase(props: { caseId: number; name: string; available?: Available; notes: NoteSummary[] }) {
  const { caseId, name, available, notes } = props;
  const [variables, setVariables] = useState<Variables>({});
  const afterwards = useOpenExecution();
  const trigger = (
    <Button variant="primary">
      <Play />
      Run
    </Button>
  );
  return (
    <Prompt
      trigger={trigger}
      title={`Run “${name}”?`}
      description="It runs as it was last saved, and acts for real on the site that it names."
    >
      <ActForm
        name="execute_test_case"
        input={(values) => ({
          caseId,
          browser: values.text("browser") || undefined,
          ...sharedSettings(values, variables),
        })}
        {...afterwards}
      >
        {available && <NoBrowser {...available} />}
        {available && !available.hint && (
          <Field label="Run on" name="browser">
            <Select>
              <DeviceOptions label="Available" devices={available.devices} />
            </Select>
          </Field>
        )}
        <BaseUrl />
        <VariablesField value={variables} onChange={setVariables} />
        {notes.length > 0 && <NoteFields notes={notes} />}
        <DialogActions>
          <Submit disabled={Boolean(available?.hint)}>Run case</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}

export function DuplicateCase({ teamId, caseId }: { teamId: string; caseId: number }) {
  const leave = useLeave();
  const { run, pending, error } = useAct("duplicate_test_case", {
    success: "Case duplicated",
    refresh: false,
    onDone: ({ id }) => leave(pagesOf(teamId).testCase(id)),
  });
  useRefusalToast(error);
  return (
    <Button busy={pending} onClick={() => run({ caseId })}>
      Duplicate
    </Button>
  );
}
