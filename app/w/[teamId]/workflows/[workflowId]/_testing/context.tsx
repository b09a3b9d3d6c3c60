"use client";

import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { useAction } from "@/app/_ui/use-act";
import type { InputOf, ResultOf } from "@/lib/operations/catalogue";
import { act } from "@/lib/transports/web/actions";
import { statusesOf, type StepStatuses } from "../../../_graph/step-status";
import { type Consent, freshTest } from "../../../_runs/fresh-test";
import { useBuilder } from "../_builder/context";
import { realOutputsOf } from "../_builder/real-outputs";
import { useTest } from "./use-test";

type RunArguments = Pick<InputOf<"run_workflow_test">, "mockTriggerData" | "replayFromExecutionId" | "startFromStep">;
type StepArguments = Pick<InputOf<"test_step">, "mockInputs" | "allowSyntheticInputs"> & { step: number };

type Request = { consent?: Consent } & ({ run: RunArguments } | { alone: StepArguments });

type Inputs = ResultOf<"test_step">["inputs"];
type Started = { executionId: string | null; inputs?: Inputs };

const UNSAVED = {
  code: "INVALID_INPUT",
  message: "Your last edit is not saved, so nothing ran.",
  hint: "The notice above the canvas says why.",
} as const;

function useTestingState() {
  const { teamId, workflowId, flush, setStepStatuses, setStepOutputs } = useBuilder();
  const [request, setRequest] = useState<Request>();
  /** Where a test of one step took each earlier step's output from. */
  const [inputs, setInputs] = useState<Inputs>([]);
  /** Undefined until a person has changed the trigger's sample. */
  const [typedSample, setTypedSample] = useState<string>();
  const [sampleAsJson, setSampleAsJson] = useState(false);
  /** The run whose trigger data takes the sample's place. */
  const [replayed, setReplayed] = useState("");
  const test = useTest(({ run }) =>
    setStepOutputs(Object.fromEntries(realOutputsOf(run).map(({ stepNumber, output }) => [stepNumber, output]))),
  );

  /** What is on the canvas is what gets tested, so an edit that still waits is saved first. */
  async function launch(asked: Request) {
    if ((await flush()) === null) return { ok: false as const, error: UNSAVED };
    const fresh = { teamId, ...freshTest(workflowId, asked.consent) };
    return "run" in asked
      ? act("run_workflow_test", { ...fresh, ...asked.run })
      : act("test_step", { ...fresh, ...asked.alone });
  }
  const starting = useAction<Request, Started>(launch, {
    refresh: false,
    onDone(started) {
      test.follow(started.executionId ?? undefined);
      setInputs(started.inputs ?? []);
    },
  });

  const { outcome, steps } = test;
  const unreached = outcome?.run.status === "waiting_approval" ? [] : outcome?.run.unreachedSteps;
  // As text, so that a log line or a model's word does not draw the canvas again.
  const marks = JSON.stringify(statusesOf(outcome?.explored.steps ?? steps, unreached));
  useEffect(() => setStepStatuses(JSON.parse(marks) as StepStatuses), [marks, setStepStatuses]);

  return {
    ...{ inputs, typedSample, setTypedSample, sampleAsJson, setSampleAsJson, replayed, setReplayed },
    test: { ...test, error: starting.error ?? test.error },
    /** The step that the last test ran alone, if it was of one step. */
    alone: request && "alone" in request ? request.alone.step : undefined,
    isReal: request?.consent !== undefined,
    busy: starting.pending || test.running,
    start(asked: Request) {
      test.follow(undefined);
      setRequest(asked);
      starting.run(asked);
    },
  };
}

const Testing = createContext<ReturnType<typeof useTestingState> | null>(null);

/** The builder's one test at a time, which outlives the panel that started it. */
export function TestingProvider({ children }: { children: ReactNode }) {
  return <Testing value={useTestingState()}>{children}</Testing>;
}

export function useTesting() {
  const testing = use(Testing);
  if (!testing) throw new Error("useTesting is for the panels of the builder.");
  return testing;
}
