import { Notice } from "@/app/_ui/notice";
import type { Problem } from "@/lib/engine/problem";
import { problemMark } from "../canvas";
import { useBuilder } from "../context";
import { stepOf } from "../edits";
import { problemWords } from "./problem-words";

export function Problems({ problems }: { problems: Problem[] }) {
  const { definition, stepTypes, selected, select } = useBuilder();
  const mark = problemMark(problems);
  return (
    mark && (
      <Notice tone={mark.tone} title={mark.tone === "bad" ? `It cannot run yet: ${mark.label}` : mark.label}>
        {problems.map(({ stepNumber, ...problem }, index) => (
          <p key={index}>
            {stepNumber !== null && !selected && (
              <button type="button" className="link mr-1.5 font-medium" onClick={() => select(stepNumber, "settings")}>
                Step {stepNumber}
              </button>
            )}
            {problemWords(problem, stepOf(definition, stepNumber ?? undefined), stepTypes)}
          </p>
        ))}
      </Notice>
    )
  );
}
