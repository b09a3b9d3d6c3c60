import { Download, Keyboard, Plus, Redo2, Settings2, Undo2 } from "lucide-react";
import { Status } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { IconButton } from "@/app/_ui/icon-button";
import { Prompt } from "@/app/_ui/dialog";
import { Values } from "@/app/_ui/values";
import type { Definition } from "@/lib/engine/definition";
import { fileNameOf } from "@/lib/file-name";
import { TestRunButton } from "../_testing/test-run";
import { problemMark } from "./canvas";
import { useCommands } from "./commands";
import { useBuilder } from "./context";
import type { DraftState } from "./draft/draft";

const KEYS = Object.entries({
  Arrows: "Move between steps and branches",
  Enter: "Select the step",
  E: "Edit its settings",
  Esc: "Back from its settings",
  A: "Add a step after it",
  C: "Connect it to another step",
  Delete: "Delete it",
  "Ctrl/⌘ Z": "Undo; with Shift, redo",
  "Ctrl/⌘ S": "Save now",
});

function download(definition: Definition) {
  const href = URL.createObjectURL(
    new Blob([`${JSON.stringify(definition, null, 2)}\n`], { type: "application/json" }),
  );
  Object.assign(document.createElement("a"), { href, download: `${fileNameOf(definition.name)}.json` }).click();
  URL.revokeObjectURL(href);
}

function savingText({ saved, definition, error }: DraftState) {
  if (error) return "Not saved";
  if (definition !== saved.definition) return "Saving…";
  return saved.by ? `Changed by ${saved.by}` : "Saved";
}

export function Toolbar({ state }: { state: DraftState }) {
  const { definition, stepTypes, selected, select, problems, readOnly } = useBuilder();
  const commands = useCommands();
  const mark = problemMark(problems);

  function add() {
    const after = selected ?? definition.steps.at(-1);
    const hasTrigger = definition.steps.some(({ key }) => stepTypes.get(key)?.effect === "trigger");
    const open = after?.branches?.find(({ next }) => !next?.length);
    commands.add(after && hasTrigger ? { outlet: { from: after.step_number, branch: open?.id } } : {});
  }

  return (
    <div className="flex flex-wrap items-center gap-x-1 gap-y-1.5 border-b p-2">
      {!readOnly && (
        <>
          <Button size="sm" className="mr-1" onClick={add}>
            <Plus />
            Add step
          </Button>
          <IconButton label="Undo" icon={Undo2} disabled={!state.canUndo} onClick={() => commands.step("undo")} />
          <IconButton label="Redo" icon={Redo2} disabled={!state.canRedo} onClick={() => commands.step("redo")} />
        </>
      )}
      <IconButton label="Workflow settings" icon={Settings2} onClick={() => select(undefined, "settings")} />
      <IconButton label="Export as JSON" icon={Download} onClick={() => download(definition)} />
      {!readOnly && (
        <Prompt
          title="Keys"
          description="With the focus on a step of the canvas."
          trigger={<IconButton label="Keys" icon={Keyboard} className="max-md:hidden" />}
        >
          <Values values={KEYS} />
        </Prompt>
      )}
      <p role="status" className="min-w-14 flex-1 truncate px-1.5 text-xs text-muted">
        {readOnly ? "Read-only" : savingText(state)}
      </p>
      {mark && (
        <Button variant="ghost" size="sm" onClick={() => select(undefined, "settings")}>
          <Status tone={mark.tone}>{mark.label}</Status>
        </Button>
      )}
      <TestRunButton />
    </div>
  );
}
