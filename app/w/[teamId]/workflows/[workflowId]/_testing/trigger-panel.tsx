import { RefreshCw } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { JsonView } from "@/app/_ui/code";
import { RefusalNotice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import { Time } from "@/app/_ui/time";
import { useAnswer } from "@/app/_ui/use-answer";
import { member } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";
import type { ResultOf } from "@/lib/operations/catalogue";
import { FailureNotice } from "../../../_runs/findings";
import { useBuilder } from "../_builder/context";
import { useTesting } from "./context";
import { triggerOf } from "./sample";
import { TriggerState } from "./trigger-state";

/** Previewing these calls an outside service, so it waits to be asked. */
const READS_SOURCE = ["trigger/poll", "trigger/query"];

function Matches({ type, matches, explanation, error }: ResultOf<"preview_trigger">) {
  const { select } = useBuilder();
  const { setTypedSample, setReplayed } = useTesting();
  function testWith(match: object) {
    setTypedSample(JSON.stringify(match, null, 2));
    setReplayed("");
    select(undefined, "test");
  }
  if (error) return <FailureNotice title="The trigger could not be tried" error={error} />;
  return (
    <>
      {explanation && <p className="text-muted">{explanation}</p>}
      <ol className={type === "schedule" ? "divide-y rounded-lg border empty:hidden" : "space-y-3 empty:hidden"}>
        {matches.map((match, index) =>
          type === "schedule" ? (
            <li key={index} className="px-3 py-2">
              <Time value={String(member(match, "at"))} style="full" />
            </li>
          ) : (
            <li key={index} className="space-y-1.5">
              <JsonView label={`Match ${index + 1}`} value={match} />
              {isJsonObject(match) && (
                <Button size="sm" onClick={() => testWith(match)}>
                  Test with match {index + 1}
                </Button>
              )}
            </li>
          ),
        )}
      </ol>
    </>
  );
}

function Preview() {
  const builder = useBuilder();
  const { workflowId, revision, flush } = builder;
  const [looks, setLooks] = useState(0);
  const waits = READS_SOURCE.includes(triggerOf(builder)?.key ?? "");
  const { result, error, pending } = useAnswer("preview_trigger", waits && looks === 0 ? undefined : { workflowId }, {
    version: waits ? looks : `${looks} ${revision}`,
  });
  return (
    <Section
      title="What would start it"
      actions={
        <Button size="sm" busy={pending} onClick={() => flush().then(() => setLooks(looks + 1))}>
          {!pending && <RefreshCw />}
          {waits && looks === 0 ? "Look now" : "Look again"}
        </Button>
      }
    >
      <RefusalNotice error={error} />
      {result && <Matches {...result} />}
      {waits && looks === 0 && <p className="text-muted">This really reads the trigger’s source, and starts no run.</p>}
    </Section>
  );
}

export function TriggerPanel() {
  return (
    <>
      <TriggerState />
      {useBuilder().mayTest && (
        <div className="border-t pt-4">
          <Preview />
        </div>
      )}
    </>
  );
}
