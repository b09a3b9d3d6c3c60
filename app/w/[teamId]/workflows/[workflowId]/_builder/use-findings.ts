// What the server knows of a draft: its problems, and what its steps gave when they last ran.
import { useCallback, useEffect, useMemo, useState } from "react";
import type { Definition } from "@/lib/engine/definition";
import type { Problem } from "@/lib/engine/problem";
import { findProblems, type PastOutput, pastOutputs } from "./actions";
import type { StepOutputs } from "./context";
import type { Draft, DraftState } from "./draft/draft";
import type { Opened } from "./draft/use-draft";
import { stepOf } from "./edits";

const PAUSE_MS = 400;

export function useProblems({ teamId, workflowId, isOlder }: Opened, { definition, saved }: DraftState) {
  const [problems, setProblems] = useState<Problem[]>([]);
  const isNewest = !isOlder && definition === saved.definition;
  useEffect(() => {
    let wanted = true;
    async function check() {
      const json = isNewest ? undefined : JSON.stringify(definition);
      const found = await findProblems({ teamId, workflowId }, json).catch(() => null);
      if (wanted && found) setProblems(found);
    }
    const timer = setTimeout(() => void check(), isNewest ? 0 : PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [teamId, workflowId, definition, isNewest]);
  return problems;
}

export function useOutputs({ teamId, workflowId }: Opened, draft: Draft, { steps }: Definition) {
  const [known, setKnown] = useState<PastOutput[]>([]);
  useEffect(() => {
    const add = (json: string) => setKnown((newer) => [...(JSON.parse(json) as PastOutput[]), ...newer]);
    void pastOutputs({ teamId, workflowId }).then(add, () => undefined);
  }, [teamId, workflowId]);

  const setStepOutputs = useCallback(
    (outputs: StepOutputs) => {
      const fresh = Object.entries(outputs).flatMap(([number, output]) => {
        const step = stepOf(draft.state.definition, Number(number));
        return step && output !== undefined ? { stepNumber: step.step_number, key: step.key, output } : [];
      });
      setKnown((older) => [...older.filter(({ stepNumber }) => outputs[stepNumber] === undefined), ...fresh]);
    },
    [draft],
  );
  // A number may since have gone to another kind of step.
  const stepOutputs = useMemo((): StepOutputs => {
    const keys = new Map(steps.map((step) => [step.step_number, step.key]));
    const current = known.filter(({ stepNumber, key }) => keys.get(stepNumber) === key);
    return Object.fromEntries(current.map(({ stepNumber, output }) => [stepNumber, output]));
  }, [known, steps]);
  return { stepOutputs, setStepOutputs };
}
