import { Zap } from "lucide-react";
import { useCallback, useDeferredValue, useMemo } from "react";
import { toast } from "sonner";
import { Button } from "@/app/_ui/button";
import { count } from "@/app/_ui/format";
import { EmptyState } from "@/app/_ui/states";
import type { Step } from "@/lib/engine/definition";
import type { Problem } from "@/lib/engine/problem";
import { focusSoon } from "../../../_graph/focus";
import { Graph } from "../../../_graph/graph";
import type { Editing, NodeStatus } from "../../../_graph/model";
import { STEP_STATUSES, type StepStatuses } from "../../../_graph/step-status";
import { graphOfSteps, outletOf } from "../../../_graph/steps";
import { useCommands } from "./commands";
import { useBuilder } from "./context";

export function problemMark(problems: Problem[]): NodeStatus | undefined {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  if (errors > 0) return { label: count(errors, "problem"), tone: "bad" };
  return problems.length > 0 ? { label: count(problems.length, "warning"), tone: "warn" } : undefined;
}

const isStepId = (id: string) => /^\d+$/.test(id);

function useEditing(): Editing {
  const { select } = useBuilder();
  const commands = useCommands();
  return useMemo(() => {
    /** The lines to a branch's label and to a tool belong to the step's settings. */
    const isLink = (from: string, to: string) => {
      if (isStepId(to) && /^\d/.test(from)) return true;
      toast("Change branches and tools in their step’s settings.");
      return false;
    };
    const keys: Record<string, (id: string) => void> = {
      a: (id) => commands.add({ outlet: outletOf(id) }),
      c: (id) => commands.connect(outletOf(id)),
      delete: (id) => isStepId(id) && commands.remove(Number(id)),
      backspace: (id) => keys.delete?.(id),
      e(id) {
        select(outletOf(id).from, "settings");
        focusSoon(`[data-settings="${outletOf(id).from}"] input`);
      },
    };
    return {
      onAdd: (from, to) =>
        isLink(from, to ?? "0") && commands.add({ outlet: outletOf(from), before: to ? Number(to) : undefined }),
      onConnect: (from, to) => isLink(from, to) && commands.connect(outletOf(from), Number(to)),
      onDisconnect: (from, to) => isLink(from, to) && commands.disconnect(outletOf(from), Number(to)),
      onKey(id, key) {
        const command = /^\d/.test(id) ? keys[key.toLowerCase()] : undefined;
        command?.(id);
        return Boolean(command);
      },
    };
  }, [commands, select]);
}

export function Canvas({ statuses }: { statuses: StepStatuses }) {
  const { definition, stepTypes, problems, selected, select, readOnly } = useBuilder();
  const commands = useCommands();
  const editing = useEditing();
  // A key is shown in its field first, and on the canvas when there is time.
  const steps = useDeferredValue(definition.steps);
  const drawn = useMemo(() => {
    const statusOf = ({ step_number: number, outputPinned }: Step) => {
      const mark = problemMark(problems.filter(({ stepNumber }) => stepNumber === number));
      const status = statuses[number] ?? (outputPinned && !mark ? "pinned" : undefined);
      return status && mark?.tone !== "bad" ? STEP_STATUSES[status] : mark;
    };
    return graphOfSteps(steps, (step) => ({ subtitle: stepTypes.get(step.key)?.title, status: statusOf(step) }));
  }, [steps, stepTypes, problems, statuses]);
  const onSelect = useCallback(
    (id?: string) => {
      select(parseInt(id ?? "") || undefined);
      // On a phone the panel is under the canvas, and would open out of sight.
      if (id && matchMedia("(width < 48rem)").matches)
        document.querySelector("[aria-label=Builder]")?.scrollIntoView({ behavior: "smooth" });
    },
    [select],
  );

  if (steps.length === 0) {
    const choose = (
      <Button variant="primary" onClick={() => commands.add({})}>
        Choose a trigger
      </Button>
    );
    return (
      <div className="grid place-items-center bg-canvas">
        <EmptyState icon={Zap} title="No steps yet" action={!readOnly && choose}>
          A workflow starts with its trigger: a webhook, a schedule, a chat or a press of a button.
        </EmptyState>
      </div>
    );
  }
  return (
    <Graph
      {...drawn}
      label="Steps"
      selectedId={selected?.step_number.toString()}
      onSelect={onSelect}
      editing={readOnly ? undefined : editing}
      ownsWheel
      className="max-md:h-[45dvh]"
    />
  );
}
