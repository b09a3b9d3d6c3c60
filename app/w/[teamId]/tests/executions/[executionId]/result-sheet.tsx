import Link from "next/link";
import { formatDuration } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { Facts } from "@/app/_ui/page";
import { position, readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Segmented } from "@/app/_ui/segmented";
import { UrlSheet } from "@/app/_ui/url-sheet";
import { Values } from "@/app/_ui/values";
import { pagesOf } from "@/lib/links";
import { ask } from "@/lib/transports/web/dashboard";
import { runsInBrowser } from "../../_parts/case-types";
import { wholeNumber } from "../../_parts/load";
import { StatusOf, STATUSES } from "../../_parts/status";
import { Logs, Screenshots, Trace } from "./evidence";
import { StepResults } from "./step-results";

interface Props {
  teamId: string;
  executionId: number;
  resultId: number;
  inUrl: Awaited<WorkspacePage["searchParams"]>;
  closeHref: string;
  hrefOf(attempt: number): string;
}

export async function ResultSheet({ teamId, executionId, resultId, inUrl, closeHref, hrefOf }: Props) {
  const answer = await ask("get_test_step_results", { teamId, resultId, size: 1000 });
  if (!answer.ok || answer.result.result.executionId !== executionId)
    return (
      <UrlSheet title="This result cannot be shown" closeHref={closeHref}>
        <p className="text-muted">It is not in this execution, or it is of a workflow that you cannot see.</p>
      </UrlSheet>
    );
  const { result, items: steps } = answer.result;
  const { name, type, target, status, attempts, durationMs, message, mismatches, mismatchCount, runId, caseId } =
    result;
  const { attempt = attempts, ...cursors } = readFilters(
    { attempt: wholeNumber, console: position, network: position },
    inUrl,
  );
  const [pages, of] = [pagesOf(teamId), { teamId, resultId, attempt }];
  const hasEvidence = runsInBrowser(type) && steps.length > 0;
  const link = (href: string, words: string) => (
    <Link href={href} prefetch={false} className="link">
      {words}
    </Link>
  );
  return (
    <UrlSheet title={name} description={`On ${target.title}`} closeHref={closeHref} wide>
      <Facts
        facts={{
          Result: <StatusOf status={status} />,
          Took: durationMs !== null && formatDuration(durationMs),
          Attempts: attempts > 1 && attempts,
          Case: link(pages.testCase(caseId), "Open case"),
          Run: runId && link(pages.run(runId), "Open run"),
        }}
      />
      {message && <Notice tone={STATUSES[status].tone} title={message} />}
      {mismatches.map(({ subject, path, problem, expected, actual }, index) => (
        <div key={index} className="rounded-lg border p-3">
          <Values
            values={[
              ["Where", path || subject],
              ["Expected", problem === "unexpected" ? "Nothing" : JSON.stringify(expected, null, 2)],
              ["Actual", problem === "missing" ? "Nothing" : JSON.stringify(actual, null, 2)],
            ]}
          />
        </div>
      ))}
      {mismatchCount > mismatches.length && (
        <p className="text-muted">{`${mismatches.length} of ${mismatchCount} mismatches are shown.`}</p>
      )}
      {hasEvidence && attempts > 1 && (
        <Segmented
          label="Attempt"
          options={Array.from({ length: attempts }, (_, index) => ({
            label: `Attempt ${index + 1}`,
            href: hrefOf(index + 1),
            current: attempt === index + 1,
          }))}
        />
      )}
      {steps.length > 0 && attempt === attempts && <StepResults steps={steps} />}
      {hasEvidence && (
        <>
          <Screenshots {...of} />
          <Logs of={of} cursors={cursors} />
          <Trace {...of} />
        </>
      )}
    </UrlSheet>
  );
}
