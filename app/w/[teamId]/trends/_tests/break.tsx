"use client";

import Link from "next/link";
import { useEffect, useEffectEvent, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Sheet } from "@/app/_ui/dialog";
import { Notice, RefusalNotice } from "@/app/_ui/notice";
import { Facts } from "@/app/_ui/page";
import { withQuery } from "@/app/_ui/query";
import { ListSkeleton } from "@/app/_ui/states";
import { Time } from "@/app/_ui/time";
import { useAct } from "@/app/_ui/use-act";
import type { Changes } from "@/lib/insights/changes";
import { describeActor, describeSuspect, shortCommit, testName } from "@/lib/insights/wording";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { Comparison } from "../../workflows/[workflowId]/revisions/comparison";
import { TestMenu } from "./test-menu";
import { placeOf } from "./test-name";

type Props = { teamId: string; test: Changes["newlyFailing"]["items"][number] };

function Difference({ teamId, ...revisions }: { teamId: string; workflowId: string; from: number; to: number }) {
  const { workflowId, from, to } = revisions;
  const [compared, setCompared] = useState<ResultOf<"compare_revisions">>();
  const { run, error } = useAct("compare_revisions", { refresh: false, onDone: setCompared });
  const compare = useEffectEvent(() => run(revisions));
  useEffect(() => compare(), [workflowId, from, to]);
  if (error) return <RefusalNotice error={{ message: `The difference cannot be shown. ${error.message}` }} />;
  if (!compared) return <ListSkeleton rows={2} />;
  return (
    <div className="space-y-3">
      <Comparison teamId={teamId} workflowId={workflowId} {...compared} nextCursor={null} />
      <Link
        href={`${withQuery(pagesOf(teamId).workflowRevisions(workflowId), { from, to })}#comparison`}
        prefetch={false}
        className="link inline-block"
      >
        {compared.nextCursor ? `See all ${compared.total} differences` : "Open in Revisions"}
      </Link>
    </div>
  );
}

/** Where a test's failures began, who made that change, and the difference. */
export function Break({ teamId, test: { suspect, failingSince, firstFailure, lastPass } }: Props) {
  const { workflowId, revision, previousRevision, previousCommit, madeBy, madeAt } = suspect ?? {};
  return (
    <div className="space-y-5">
      <Facts
        className="wrap-anywhere"
        facts={{
          "Began with": suspect && describeSuspect(suspect),
          "Made by": madeBy && describeActor(madeBy),
          Made: madeAt && <Time value={madeAt} />,
          "First failed": <Time value={failingSince} />,
          "Last passed": lastPass ? <Time value={lastPass.ranAt} /> : "Never",
          "Last good commit": previousCommit && shortCommit(previousCommit),
        }}
      />
      {firstFailure?.message && (
        <pre
          tabIndex={0}
          className="max-h-48 overflow-y-auto rounded-lg bg-bad-soft p-3 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere"
        >
          {firstFailure.message}
        </pre>
      )}
      {!suspect && lastPass && (
        <Notice tone="neutral" title="No known change came before it">
          Its last pass and its first failure name no different revision or commit. Look at its data, or at a service
          that it calls.
        </Notice>
      )}
      {workflowId && revision && previousRevision && (
        <Difference teamId={teamId} workflowId={workflowId} from={previousRevision} to={revision} />
      )}
    </div>
  );
}

export function BreakSheet({ teamId, test }: Props) {
  return (
    <Sheet
      wide
      title={testName(test)}
      description={placeOf(test)}
      trigger={
        <Button size="sm" className="print:hidden" aria-label={`See why ${test.name} fails`}>
          See why
        </Button>
      }
    >
      <Break teamId={teamId} test={test} />
      <div className="flex flex-wrap gap-2 border-t pt-5 empty:hidden">
        <TestMenu test={test} spread />
      </div>
    </Sheet>
  );
}
