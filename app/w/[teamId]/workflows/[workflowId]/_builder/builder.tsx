"use client";

import { useCallback, useMemo, useState } from "react";
import { toast } from "sonner";
import { applyMutations } from "@/lib/engine/mutations";
import { Refusal } from "@/lib/errors";
import type { StepStatuses } from "../../../_graph/step-status";
import { TestingProvider } from "../_testing/context";
import { Canvas } from "./canvas";
import { CommandsProvider } from "./commands";
import { type Builder as Shared, BuilderContext } from "./context";
import { type Opened, useDraft } from "./draft/use-draft";
import { stepOf } from "./edits";
import { Notices } from "./notices";
import { Panel } from "./panel/panel";
import type { StepType } from "./step-types";
import { Toolbar } from "./toolbar";
import { useOutputs, useProblems } from "./use-findings";
import { useSelection } from "./use-selection";

interface Props extends Opened {
  types: StepType[];
  mayEdit: boolean;
  mayTest: boolean;
}

export function Builder({ types, mayEdit, mayTest, ...opened }: Props) {
  const { draft, state } = useDraft(opened);
  const { definition } = state;
  const { stepNumber, tab, select } = useSelection(state.moves);
  const [statuses, setStepStatuses] = useState<StepStatuses>({});
  // Each refresh of the page brings the same types again, as new objects.
  const [firstTypes] = useState(types);
  const stepTypes = useMemo(() => new Map(firstTypes.map((type) => [type.key, type])), [firstTypes]);
  const readOnly = !mayEdit || opened.isOlder;

  const edit = useCallback<Shared["edit"]>(
    (change, group) => {
      try {
        if (!readOnly) draft.edit(change, group);
        return !readOnly;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        toast.error(error.message.replace(/^mutations\S* \(\w+\): /, ""));
        return false;
      }
    },
    [draft, readOnly],
  );
  const apply = useCallback<Shared["apply"]>((mutations) => edit((now) => applyMutations(now, mutations)), [edit]);

  const shared: Shared = {
    teamId: opened.teamId,
    workflowId: opened.workflowId,
    definition,
    revision: state.saved.revision,
    readOnly,
    mayTest: mayTest && !opened.isOlder,
    stepTypes,
    problems: useProblems(opened, state),
    selected: stepOf(definition, stepNumber),
    select,
    apply,
    edit,
    flush: draft.flush,
    setStepStatuses,
    ...useOutputs(opened, draft, definition),
  };

  return (
    <BuilderContext value={shared}>
      <div className="space-y-3">
        <TestingProvider>
          <CommandsProvider draft={draft}>
            <Notices draft={draft} state={state} />
            <section aria-label="Builder" className="overflow-hidden rounded-xl border">
              <Toolbar state={state} />
              <div className="grid grid-cols-1 md:h-[max(32rem,calc(100dvh-15.5rem))] md:grid-cols-[minmax(0,1fr)_min(26rem,50%)]">
                <Canvas statuses={statuses} />
                <Panel tab={tab} />
              </div>
            </section>
          </CommandsProvider>
        </TestingProvider>
      </div>
    </BuilderContext>
  );
}
