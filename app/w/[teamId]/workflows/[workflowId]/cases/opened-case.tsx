import { Notice } from "@/app/_ui/notice";
import { EMPTY_SPEC, workflowSpecIn } from "@/lib/cases/spec";
import { ask } from "@/lib/transports/web/dashboard";
import { CaseSheet } from "./editor/case-sheet";
import type { Outline } from "./outline";
import { Verdict } from "./verdict";

interface Props {
  teamId: string;
  workflowId: string;
  caseId: number | "new";
  outline: Outline;
  mayEdit: boolean;
  closeHref: string;
}

/** The case that the URL names, in its sheet. */
export async function OpenedCase({ teamId, caseId, ...sheet }: Props) {
  if (caseId === "new") {
    const json = JSON.stringify({ ...EMPTY_SPEC, name: "", description: "" });
    return sheet.mayEdit && <CaseSheet {...sheet} opened={{ json }} />;
  }
  const answer = await ask("get_test_case", { teamId, caseId });
  if (answer.ok && answer.result.dataHidden)
    return <Notice title="You cannot open this case">It holds data of a called workflow that you cannot see.</Notice>;
  const spec = answer.ok && workflowSpecIn(answer.result);
  if (!answer.ok || !spec || answer.result.workflowId !== sheet.workflowId)
    return <Notice title="This workflow has no such case">It may have been deleted.</Notice>;
  const { name, description, version, lastResult, caseChanged } = answer.result;
  return (
    <CaseSheet
      {...sheet}
      opened={{ caseId, baseVersion: version, json: JSON.stringify({ ...spec, name, description }) }}
    >
      {lastResult && lastResult.outcome !== "passed" && !caseChanged && (
        <Verdict result={lastResult} outline={sheet.outline} spec={spec} />
      )}
    </CaseSheet>
  );
}
