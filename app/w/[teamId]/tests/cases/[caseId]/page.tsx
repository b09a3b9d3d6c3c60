import { Play } from "lucide-react";
import Link from "next/link";
import { redirect } from "next/navigation";
import { Suspense } from "react";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Delete } from "@/app/_ui/delete";
import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { describeStep } from "@/lib/browser/describe";
import type { StepDetails } from "@/lib/browser/details";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { ask, load, seatIn } from "@/lib/transports/web/dashboard";
import { runsInBrowser, TYPE_NAMES } from "../../_parts/case-types";
import { idIn, loadNotes } from "../../_parts/load";
import { CaseEditor } from "../_editor/case-editor";
import { requestSchema } from "../_editor/request-schema";
import { CaseStatus, homeOf } from "../listed";
import { DuplicateCase, RunCase } from "./buttons";

export const metadata = { title: "Case" };

type TestCase = ResultOf<"get_test_case">;

const stepsOf = ({ spec }: TestCase) => (spec && "steps" in spec ? spec.steps : []);

/** Listing the devices may start a browser, so the page does not wait for it. */
async function Run({ teamId, testCase }: { teamId: string; testCase: TestCase }) {
  const { id, name, type } = testCase;
  const device_type = type === "MOBILE" ? "device" : "browser";
  const available = runsInBrowser(type) ? await load("get_available_devices", { teamId, device_type }) : undefined;
  const notes = stepsOf(testCase).some(({ action }) => action === "plain") ? await loadNotes(teamId) : [];
  return <RunCase caseId={id} {...{ name, available, notes }} />;
}

/** What each step in plain words became in the last run, by its words. */
function resolvedIn(testCase: TestCase, ran: ResultOf<"get_test_step_results">["items"] = []) {
  return stepsOf(testCase).flatMap((step, index): [string, string][] => {
    const result = ran.find(({ stepNumber, name }) => stepNumber === index + 1 && name === describeStep(step));
    const { resolved } = (result?.details ?? {}) as StepDetails;
    return step.action === "plain" && resolved ? [[step.text, describeStep(resolved)]] : [];
  });
}

export default async function CasePage({ params }: WorkspacePage<"caseId">) {
  const { teamId, caseId: segment } = await params;
  const [seat, pages, caseId] = [await seatIn(teamId), pagesOf(teamId), idIn(segment)];
  const testCase = await load("get_test_case", { teamId, caseId });
  if (homeOf(teamId, testCase) !== pages.testCase(caseId)) redirect(homeOf(teamId, testCase));
  const { type, name, description, spec, version, lastResult } = testCase;
  const resultId = lastResult?.resultId;
  const answer = resultId ? await ask("get_test_step_results", { teamId, resultId, size: 1000 }) : undefined;
  const last = answer?.ok ? answer.result : undefined;
  const waiting = (
    <Button variant="primary" disabled>
      <Play />
      Run
    </Button>
  );
  return (
    <>
      <PageHeader
        title={name}
        badges={<Badge>{TYPE_NAMES[type]}</Badge>}
        back={{ href: pages.testCases, label: "Cases" }}
        description={
          <span className="inline-flex flex-wrap items-center gap-x-3">
            <CaseStatus {...testCase} />
            {lastResult && <Time value={lastResult.ranAt} />}
            {last && (
              <Link href={pages.planResult(last.result.executionId, last.result.id)} prefetch={false} className="link">
                See its steps
              </Link>
            )}
          </span>
        }
        actions={
          <>
            {may(seat, "operate") && (
              <Delete
                operation="delete_test_case"
                input={{ caseId }}
                noun="case"
                name={name}
                description="It leaves every suite that holds it. Its results are kept."
                then={pages.testCases}
              />
            )}
            {may(seat, "edit") && <DuplicateCase teamId={teamId} caseId={caseId} />}
            {may(seat, "test") && (
              <Suspense fallback={waiting}>
                <Run teamId={teamId} testCase={testCase} />
              </Suspense>
            )}
          </>
        }
      />
      <CaseEditor
        key={`${caseId} ${testCase.updatedAt}`}
        saved={{ caseId, baseVersion: version }}
        json={JSON.stringify({ name, description, ...spec })}
        requestSchema={requestSchema}
        resolved={resolvedIn(testCase, last?.items)}
        mayEdit={may(seat, "edit")}
      />
    </>
  );
}
