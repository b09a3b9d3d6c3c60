"use client";

import { useMemo } from "react";
import type { Step } from "@/lib/engine/definition";
import { Graph } from "./graph";
import { STEP_STATUSES, type StepStatuses } from "./step-status";
import { graphOfSteps } from "./steps";

interface Props {
  label: string;
  steps: Step[];
  /** The title of each kind of step, by its key. */
  titles?: Record<string, string>;
  statuses?: StepStatuses;
  /** Where each step leads when it is pressed, by its number. */
  hrefs?: Record<number, string>;
  selected?: number;
  className?: string;
}

/** A workflow to look at. A server component can give it all its props. */
export function WorkflowGraph({ steps, titles, statuses, hrefs, selected, ...graph }: Props) {
  const drawn = useMemo(
    () =>
      graphOfSteps(steps, ({ step_number: number, key }) => {
        const status = statuses?.[number];
        return { subtitle: titles?.[key] ?? key, status: status && STEP_STATUSES[status], href: hrefs?.[number] };
      }),
    [steps, titles, statuses, hrefs],
  );
  return <Graph {...graph} {...drawn} selectedId={selected?.toString()} />;
}
