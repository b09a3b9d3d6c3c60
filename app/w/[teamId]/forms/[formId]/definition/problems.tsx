import { Status } from "@/app/_ui/badge";
import { count } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { messageOf } from "@/lib/errors";
import { checkDefinition, isError } from "@/lib/journeys/model/compile";
import type { FormProblem } from "@/lib/journeys/model/definition";
import { parseJsonFile } from "@/lib/json-file";

const MOST_SHOWN = 50;

export function check(text: string): ReturnType<typeof checkDefinition> {
  try {
    return checkDefinition(parseJsonFile(new TextEncoder().encode(text)));
  } catch (error) {
    return {
      problems: [{ severity: "error", code: "INVALID_INPUT", pageId: null, message: messageOf(error), fix: "" }],
    };
  }
}

export function Problems({ problems }: { problems: FormProblem[] }) {
  const errorsFirst = problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
  return (
    <div role="status" aria-label="Problems" className="space-y-2">
      {problems.length === 0 && <Status tone="good">No problems</Status>}
      {errorsFirst.slice(0, MOST_SHOWN).map((problem, index) => (
        <Notice key={index} tone={isError(problem) ? "bad" : "warn"} title={problem.message}>
          {problem.fix}
        </Notice>
      ))}
      {problems.length > MOST_SHOWN && (
        <p className="text-muted">And {count(problems.length - MOST_SHOWN, "other")}.</p>
      )}
    </div>
  );
}
