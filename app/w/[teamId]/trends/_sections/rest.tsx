"use client";

import { useRouter } from "next/navigation";
import { useDeferredValue, useSyncExternalStore } from "react";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { ListSkeleton } from "@/app/_ui/states";
import { useAnswer } from "@/app/_ui/use-answer";
import { ROWS_SHOWN as limit } from "@/lib/insights/reviews/shown";
import { TestRuns } from "../../_overview/test-runs";
import { Ranked } from "../_lists/ranked";
import type { Scope } from "../scope";
import { type Part, Parts, rankingParts } from "./parts";

interface Props {
  scope: Scope;
  /** Their figures came with the page, but they lie below its first screens. */
  ready: Part[];
  /** Absent for a period with no results, which has no rankings either. */
  duration?: Part;
  /** New with each rendering of the page, so that a refresh reads these again. */
  version: string;
}

const never = () => () => undefined;

/** The lower part of Trends. It is most of the page's work, so the browser takes it up once the top is in use. */
export function Rest({ scope, ready, duration, version }: Props) {
  const router = useRouter();
  const isInBrowser = useDeferredValue(
    useSyncExternalStore(
      never,
      () => true,
      () => false,
    ),
  );
  const { from, to, workflowId } = scope;
  const options = { version, kept: true };
  const ranked = useAnswer("get_trend_rankings", duration && scope, options);
  const quarantined = useAnswer("list_quarantined_tests", { limit }, options);
  const usage = useAnswer("get_usage_by_connection", { from, to, limit }, options);
  const runs = useAnswer("get_run_counts", { from, to, workflowId }, options);
  const answers = [ranked, quarantined, usage, runs];
  const error = answers.find((answer) => answer.error && !answer.pending)?.error;
  // They come in any order, and the quick ones would be pushed down the page by the rankings.
  const isLoading = answers.some(({ pending, result }) => pending && !result);
  return (
    <>
      {isInBrowser && <Parts parts={ready} />}
      {isLoading ? (
        <ListSkeleton />
      ) : (
        <>
          {duration && ranked.result && <Parts parts={[...rankingParts(scope, ranked.result.rankings), duration]} />}
          {!!quarantined.result?.count && <Ranked name="quarantined" scope={scope} ranking={quarantined.result} />}
          {!!usage.result?.count && <Ranked name="usage" scope={scope} ranking={usage.result} />}
          {runs.result && <TestRuns scope={scope} counts={runs.result} />}
        </>
      )}
      {error && (
        <Notice
          tone="bad"
          role="alert"
          title="Part of this page could not be loaded"
          action={<Button onClick={() => router.refresh()}>Try again</Button>}
        >
          {error.message}
        </Notice>
      )}
    </>
  );
}
