"use client";

import { Star, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Confirm, DialogActions, Prompt } from "@/app/_ui/dialog";
import { Form, Submit } from "@/app/_ui/form";
import { MenuItem, RowMenu } from "@/app/_ui/menu";
import { TestOutcome } from "@/app/_ui/notice";
import { useAct } from "@/app/_ui/use-act";
import { useAsking } from "@/app/_ui/use-asking";
import type { ResultOf } from "@/lib/operations/catalogue";
import { type Model, ModelSheet } from "./model-sheet";

function ConnectionTest({ name }: { name: string }) {
  const [result, setResult] = useState<ResultOf<"test_model">>();
  const call = useAct("test_model", { onDone: setResult, refresh: false });
  return (
    <Form call={call} input={() => ({ name })}>
      {result && !call.pending && !call.error && (
        <div role="status">
          <TestOutcome {...result} />
        </div>
      )}
      <DialogActions>
        <Submit>{result ? "Test again" : "Send test"}</Submit>
      </DialogActions>
    </Form>
  );
}

export function ModelActions({ model, wouldBreak }: { model: Model; wouldBreak: ReactNode }) {
  const { name, isDefault } = model;
  const { ask, shownFor } = useAsking<"default" | "remove">();
  return (
    <div className="flex gap-1.5 md:justify-end">
      <Prompt
        trigger={
          <Button size="sm" aria-label={`Test ${name}`}>
            Test
          </Button>
        }
        title={`Test ${name}`}
        description="Asks the model for one word, which uses a few tokens."
      >
        <ConnectionTest name={name} />
      </Prompt>
      <ModelSheet model={model} />
      <RowMenu name={name}>
        {!isDefault && (
          <MenuItem onSelect={() => ask("default")}>
            <Star />
            Make default
          </MenuItem>
        )}
        <MenuItem onSelect={() => ask("remove")}>
          <Trash2 />
          Remove
        </MenuItem>
      </RowMenu>
      <Confirm
        {...shownFor("default")}
        title={`Make ${name} the default?`}
        description="Every step that names no model will send its prompts to this one."
        name="set_model"
        input={{ name, isDefault: true }}
        confirm="Make default"
        success={`${name} is the default`}
      />
      <Confirm
        {...shownFor("remove")}
        title={`Remove ${name}?`}
        description={`It is deleted for good, with its key.${isDefault ? " No other model becomes the default by itself." : ""}`}
        name="delete_model"
        input={{ name }}
        confirm="Remove model"
        success={`Removed ${name}`}
        danger
      >
        {wouldBreak}
      </Confirm>
    </div>
  );
}
