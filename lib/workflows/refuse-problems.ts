import type { Problem } from "@/lib/engine/problem";
import { Refusal, type RefusalCode } from "@/lib/errors";

const located = ({ stepNumber, message }: Problem) =>
  stepNumber === null || message.startsWith("Step ") ? message : `Step ${stepNumber}: ${message}`;

const SHOWN = 3;

/** Turns problems that stop a save or a run into the refusal that names them. */
export function refuseProblems(lead: string, problems: Problem[], code?: RefusalCode) {
  const [first] = problems;
  if (!first) return;
  const shown = problems.slice(0, SHOWN);
  const more = problems.length > SHOWN ? ` validate_workflow lists ${problems.length - SHOWN} more.` : "";
  throw new Refusal(
    code ?? (first.code === "LIMIT_EXCEEDED" ? "LIMIT_EXCEEDED" : "INVALID_INPUT"),
    `${lead} ${shown.map(located).join(" ")}${more}`,
    shown.map(({ fix }) => fix).join(" "),
  );
}
