"use client";

import { MessageSquare } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Checkbox } from "@/app/_ui/field";
import { RefusalNotice } from "@/app/_ui/notice";
import { Card } from "@/app/_ui/page";
import { EmptyState } from "@/app/_ui/states";
import { useAct } from "@/app/_ui/use-act";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { type Consent, freshTest } from "../../../_runs/fresh-test";
import { useWorkflow } from "../_header/current";
import { ExecutePrompt } from "../_testing/execute-prompt";
import { type Outcome, useTest } from "../_testing/use-test";
import { JsonField } from "../cases/editor/json-field";
import { Composer } from "./composer";
import { Reply, type Replying, replyOf, StreamedReply } from "./reply";

interface Turn {
  executionId: string;
  message: string;
  outcome?: Outcome;
}

function historyOf(turns: Turn[], replying: Replying) {
  const said = turns.flatMap(({ message, outcome }) => {
    const reply = outcome && replyOf(outcome, replying);
    if (reply === undefined) return [];
    return [
      { role: "user", content: message },
      { role: "assistant", content: reply },
    ];
  });
  return said.slice(-LIMITS.chatHistoryMessages);
}

const AGREE_AGAIN = "Switch “Write for real” off and on again, to see what it writes now.";

type Props = Replying & { workflowId: string; inputs: JsonObject };

export function Conversation({ workflowId, inputs: sample, ...replying }: Props) {
  const { teamId } = useWorkflow();
  const [turns, setTurns] = useState<Turn[]>([]);
  const [message, setMessage] = useState("");
  const [inputs, setInputs] = useState(sample);
  const [consent, setConsent] = useState<Consent>();
  const [asking, setAsking] = useState(false);
  const test = useTest((outcome) =>
    setTurns((all) => all.map((turn) => (turn.executionId === outcome.run.executionId ? { ...turn, outcome } : turn))),
  );
  const start = useAct("run_workflow_test", {
    refresh: false,
    onDone({ executionId }) {
      setTurns([...turns, { executionId, message }]);
      setMessage((typed) => (typed === message ? "" : typed));
      test.follow(executionId);
    },
  });
  const send = () =>
    start.run({
      ...freshTest(workflowId, consent),
      mockTriggerData: { ...inputs, message, history: historyOf(turns, replying) },
    });
  const error = start.error ?? test.error;
  const busy = start.pending || test.running;

  return (
    <Card>
      {/* In a reversed column the scroll stays at the end as text arrives. */}
      <div
        role="log"
        aria-label="Conversation"
        aria-busy={busy}
        tabIndex={0}
        className="flex h-[max(16rem,100dvh-28rem)] flex-col-reverse overflow-y-auto rounded-t-xl p-4 -outline-offset-2"
      >
        <div className="grow space-y-5">
          {turns.length === 0 && (
            <EmptyState icon={MessageSquare} title="Say something">
              Each message runs the newest revision, and passes on the conversation so far as its history.
            </EmptyState>
          )}
          {turns.map(({ executionId, message: said, outcome }) => (
            <div key={executionId} className="space-y-2">
              <p className="mb-4 ml-auto w-fit max-w-[85%] rounded-2xl bg-hover px-3.5 py-2 whitespace-pre-wrap wrap-anywhere">
                <span className="sr-only">You: </span>
                {said}
              </p>
              {outcome ? (
                <Reply teamId={teamId} outcome={outcome} {...replying} />
              ) : (
                executionId === test.executionId && test.running && <StreamedReply steps={test.steps} {...replying} />
              )}
            </div>
          ))}
          <RefusalNotice error={error?.code === "REVISION_CONFLICT" ? { ...error, hint: AGREE_AGAIN } : error} />
        </div>
      </div>
      <Composer
        {...{ message, busy }}
        onChange={setMessage}
        onSend={send}
        onStop={test.cancel}
        fields={
          Object.keys(sample).length > 0 && (
            <JsonField
              label="Other input"
              object
              value={sample}
              onChange={(value) => setInputs((value ?? {}) as JsonObject)}
            />
          )
        }
      >
        <Checkbox
          label="Write for real"
          className="mr-auto"
          checked={consent !== undefined}
          onChange={({ target }) => (target.checked ? setAsking(true) : setConsent(undefined))}
        />
        {turns.length > 0 && !busy && (
          <Button variant="ghost" onClick={() => setTurns([])}>
            New conversation
          </Button>
        )}
      </Composer>
      <ExecutePrompt
        open={asking}
        onOpenChange={setAsking}
        test={{ workflowId }}
        confirm="Run each message for real"
        onConfirm={setConsent}
      />
    </Card>
  );
}
