import { z } from "zod";
import { type Problem, problemSchema } from "@/lib/engine/problem";

const SHOWN = 50;

export const problemFields = {
  valid: z.boolean().describe("False while any problem is an error. The workflow cannot run until then."),
  problems: z.array(problemSchema).describe(`Errors first; at most ${SHOWN}.`),
  problemsOmitted: z.number(),
};

export function reportProblems(problems: Problem[]) {
  const errors = problems.filter(({ severity }) => severity === "error");
  const ordered = [...errors, ...problems.filter(({ severity }) => severity !== "error")];
  return {
    valid: errors.length === 0,
    problems: ordered.slice(0, SHOWN),
    problemsOmitted: Math.max(0, ordered.length - SHOWN),
  };
}
