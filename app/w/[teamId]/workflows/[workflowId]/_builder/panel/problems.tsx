import { Notice } from "@/app/_ui/notice";
import type { Problem } from "@/lib/engine/problem";
import { problemMark } from "../canvas";
import { useBuilder } from "../context";

/** A fix that is written as JSON, or names a tool, is for clients: here the form does that job. */
const isForClients = (fix: string) => /\[\{|\{"|\{\w+,|\b[a-z]+_[a-z_]+\b|\bnext\b/.test(fix);

export function Problems({ problems }: { problems: Problem[] }) {
  const { selected, select } = useBuilder();
  const mark = problemMark(problems);
  return (
    mark && (
      <Notice tone={mark.tone} title={mark.tone === "bad" ? `It cannot run yet: ${mark.label}` : mark.label}>
        {problems.map(({ stepNumber, message, fix }, index) => (
          <p key={index}>
            {stepNumber !== null && !selected && (
              <button type="button" className="link mr-1.5 font-medium" onClick={() => select(stepNumber, "settings")}>
                Step {stepNumber}
              </button>
            )}
            {message} {!isForClients(fix) && fix}
          </p>
        ))}
      </Notice>
    )
  );
}
