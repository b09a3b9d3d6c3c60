"use client";

import { Sparkles } from "lucide-react";
import { useState } from "react";
import { Button, ButtonLink } from "@/app/_ui/button";
import { DialogActions, Sheet } from "@/app/_ui/dialog";
import { Field, Input, Select, Textarea } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { EmptyState } from "@/app/_ui/states";
import { useAction } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";
import { proposeCases } from "./actions";
import type { Outline } from "./outline";
import { Proposals } from "./proposals";

interface Props {
  workflowId: string;
  outline: Outline;
  models: { name: string; modelId: string; isDefault: boolean }[];
  mayAddModel: boolean;
}

function Steps({ workflowId, outline, models, mayAddModel, onDone }: Props & { onDone(): void }) {
  const { teamId = "" } = useWorkspace();
  const [proposed, setProposed] = useState<{ json: string; dropped: number }>();
  const call = useAction(proposeCases, { refresh: false, onDone: setProposed });
  if (models.length === 0)
    return (
      <EmptyState
        icon={Sparkles}
        title="This workspace has no model yet"
        action={mayAddModel && <ButtonLink href={pagesOf(teamId).models}>Add a model</ButtonLink>}
      >
        {mayAddModel ? "Add one" : "Ask an admin to add one"}, with its provider’s key, under Models in the team
        settings.
      </EmptyState>
    );
  return (
    <>
      {proposed && (
        <Proposals {...{ workflowId, outline, onDone }} {...proposed} onBack={() => setProposed(undefined)} />
      )}
      <Form
        call={call}
        className={proposed && "hidden"}
        input={({ text, number }) => ({
          teamId,
          workflowId,
          model: text("model"),
          count: number("count"),
          instructions: text("instructions") || undefined,
        })}
      >
        <div className="grid gap-3 sm:grid-cols-[1fr_8rem]">
          <Field label="Model" name="model" hint="The workflow and its cases are sent to it. This uses AI tokens.">
            <Select defaultValue={models.find(({ isDefault }) => isDefault)?.name}>
              {models.map(({ name, modelId }) => (
                <option key={name} value={name}>
                  {name} ({modelId})
                </option>
              ))}
            </Select>
          </Field>
          <Field label="How many" name="count">
            <Input type="number" required min={1} max={LIMITS.generatedCases} defaultValue={5} />
          </Field>
        </div>
        <Field label="What to look at (optional)" name="instructions">
          <Textarea rows={3} placeholder="Amounts at the limit, and missing fields" />
        </Field>
        <DialogActions>
          <Submit>Propose cases</Submit>
        </DialogActions>
      </Form>
    </>
  );
}

export function Generate(props: Props) {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button>
      <Sparkles />
      Generate with AI
    </Button>
  );
  return (
    <Sheet
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
      title="Generate with AI"
      description="A model proposes cases that run in preview. Nothing is saved until you choose."
      wide
      deliberate
    >
      <Steps {...props} onDone={() => setOpen(false)} />
    </Sheet>
  );
}
