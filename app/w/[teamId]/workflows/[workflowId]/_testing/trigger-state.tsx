import { Radio } from "lucide-react";
import { useState } from "react";
import { Status } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/code";
import { Confirm } from "@/app/_ui/dialog";
import { RefusalNotice } from "@/app/_ui/notice";
import { Facts } from "@/app/_ui/page";
import { Skeleton } from "@/app/_ui/states";
import { Time } from "@/app/_ui/time";
import { useAnswer } from "@/app/_ui/use-answer";
import type { ResultOf } from "@/lib/operations/catalogue";
import { FailureNotice } from "../../../_runs/findings";
import { useBuilder } from "../_builder/context";
import { useWorkflow } from "../_header/current";

function about({ type, armed, liveRevision }: ResultOf<"get_trigger">, revision: number) {
  if (liveRevision === null)
    return `A draft never fires. ${type === "webhook" ? "Publish it to get its address." : "Publish it first."}`;
  const how = armed ? "starts by itself" : "starts only when someone runs it";
  return `Revision ${liveRevision} ${how}.${revision > liveRevision ? " Later edits count once they are published." : ""}`;
}

/** What the published revision's trigger is doing. */
export function TriggerState() {
  const { workflowId, revision } = useBuilder();
  const { liveRevision } = useWorkflow().workflow;
  const [rotated, setRotated] = useState("");
  const version = `${liveRevision} ${revision} ${rotated}`;
  const { result: state, error } = useAnswer("get_trigger", { workflowId }, { version });
  if (!state) return error ? <RefusalNotice error={error} /> : <Skeleton className="h-11" />;
  const { armed, nextAt, lastAt, lastError, webhookUrl, type } = state;
  const looks = type === "poll" || type === "query";
  return (
    <div className="space-y-3">
      <div className="space-y-0.5">
        <p className="font-medium">
          {state.liveRevision === null ? (
            <Status>Not Live</Status>
          ) : (
            <Status tone="good" icon={Radio}>
              Live
            </Status>
          )}
        </p>
        <p className="text-muted">{about(state, revision)}</p>
      </div>
      {armed && (
        <Facts
          facts={{
            [looks ? "Last looked" : "Last fired"]: lastAt && <Time value={lastAt} />,
            [looks ? "Looks next" : "Fires next"]: nextAt && <Time value={nextAt} />,
          }}
          className="empty:hidden"
        />
      )}
      {lastError && (
        <FailureNotice
          title={
            <>
              The trigger failed on <Time value={lastError.at} />
            </>
          }
          error={lastError}
        />
      )}
      {webhookUrl && (
        <>
          <CodeBlock label="Webhook address" text={webhookUrl} />
          <div className="flex items-center justify-between gap-3">
            <p className="text-xs text-muted">Whoever has it can start live runs.</p>
            <Confirm
              name="rotate_webhook_address"
              input={{ workflowId }}
              trigger={<Button size="sm">Replace it…</Button>}
              title="Replace the webhook’s address?"
              description="The old address stops working at once, so every sender needs the new one."
              confirm="Replace"
              refresh={false}
              onDone={(result) => setRotated(result.webhookUrl)}
              danger
            />
          </div>
        </>
      )}
    </div>
  );
}
