import type { RunResult } from "../../../_runs/findings";

/** Each step's first real output in a run. What a preview held back is none, and nor is what a pin or a mock gave. */
export function realOutputsOf({ steps, dataHidden }: RunResult) {
  const real = steps.filter(
    ({ status, workflowId, previewed, pinned, mocked, outputOmitted }) =>
      status === "succeeded" && !(dataHidden || workflowId || previewed || pinned || mocked || outputOmitted),
  );
  return [
    ...new Map(real.reverse().map(({ stepNumber, key, output }) => [stepNumber, { stepNumber, key, output }])).values(),
  ];
}
