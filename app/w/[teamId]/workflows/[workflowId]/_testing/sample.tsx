import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { CodeEditor } from "@/app/_ui/code-editor";
import { Notice, RefusalNotice } from "@/app/_ui/notice";
import { Skeleton } from "@/app/_ui/states";
import { readTypedObject } from "@/app/_ui/typed-json";
import { useAnswer } from "@/app/_ui/use-answer";
import type { JsonObject } from "@/lib/json";
import { type Builder, useBuilder } from "../_builder/context";
import { MapField } from "../_builder/form/collections";
import { PlaceContext } from "../_builder/references/place";
import { useTesting } from "./context";

const TYPING_MS = 400;

export const triggerOf = ({ definition, stepTypes }: Builder) =>
  definition.steps.find(({ key }) => stepTypes.get(key)?.effect === "trigger");

const parseSample = (text: string | undefined) => (text === undefined ? {} : readTypedObject(text.trim() || "{}"));

/** The trigger's test data: what was typed, or else the server's draft of it, which follows the steps. */
export function useSample() {
  const { workflowId, revision } = useBuilder();
  const { typedSample } = useTesting();
  const typed = parseSample(typedSample);
  const { result, error, pending } = useAnswer(
    "check_trigger_sample",
    { workflowId, mockTriggerData: typed.value },
    { version: revision, pauseMs: typedSample === undefined ? 0 : TYPING_MS },
  );
  const text = typedSample ?? (result && JSON.stringify(result.sample, null, 2));
  const data = typedSample === undefined ? (pending ? undefined : result?.sample) : typed.value;
  return { text, data, error, fault: typed.fault, problems: typed.fault ? [] : (result?.problems ?? []) };
}

export function SampleEditor({ text, data, fault, error, problems }: ReturnType<typeof useSample>) {
  const builder = useBuilder();
  const { typedSample, setTypedSample, sampleAsJson, setSampleAsJson } = useTesting();
  const trigger = triggerOf(builder);
  const [kept, setKept] = useState<string>();
  function keep(stepNumber: number, testingData: JsonObject) {
    if (builder.apply([{ op: "update_step", stepNumber, changes: { testingData } }])) setKept(text);
  }
  return (
    <div className="space-y-2">
      {text === undefined ? (
        !error && <Skeleton className="h-24" />
      ) : sampleAsJson ? (
        <CodeEditor
          language="json"
          label="Sample trigger data"
          value={text}
          invalid={Boolean(fault)}
          onChange={(typed) => typed !== text && setTypedSample(typed)}
        />
      ) : (
        <PlaceContext value={{}}>
          <div role="group" aria-label="Sample trigger data" tabIndex={0} className="max-h-80 overflow-y-auto p-1">
            <MapField
              label="the sample"
              schema={{}}
              value={parseSample(text).value}
              onChange={(fields) => setTypedSample(JSON.stringify(fields, null, 2))}
            />
          </div>
        </PlaceContext>
      )}
      <div role="status" className="space-y-2 empty:hidden">
        {fault && <p className="text-xs text-bad">{fault}</p>}
        {problems.length > 0 && (
          <Notice tone="warn" title="This sample does not fit">
            {problems.map((problem) => (
              <p key={problem}>{problem}</p>
            ))}
          </Notice>
        )}
      </div>
      <RefusalNotice error={error} />
      <div className="flex flex-wrap gap-1">
        <Button
          size="sm"
          variant="ghost"
          className="mr-auto"
          disabled={Boolean(fault)}
          onClick={() => setSampleAsJson(!sampleAsJson)}
        >
          {sampleAsJson ? "Edit as fields" : "Edit as JSON"}
        </Button>
        {typedSample !== undefined && (
          <Button size="sm" variant="ghost" onClick={() => setTypedSample(undefined)}>
            Reset
          </Button>
        )}
        {typedSample !== undefined && trigger && data && (
          <Button size="sm" variant="ghost" disabled={kept === text} onClick={() => keep(trigger.step_number, data)}>
            {kept === text ? "Kept" : "Keep as the trigger’s sample"}
          </Button>
        )}
      </div>
    </div>
  );
}
