import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { type Problem, problemSchema } from "@/lib/engine/problem";
import { clip, leading, responseBudget } from "../budget";

const SHOWN = 50;
const TEXT_BYTES = 2000;
const OTHER_FIELDS_BYTES = 1600;

export const problemFields = {
  valid: z.boolean().describe("False while any problem is an error, which stops a test or publishing."),
  problems: z.array(problemSchema).describe(`Errors first; at most ${SHOWN}.`),
  problemsOmitted: z.number().describe("How many more follow. validate_workflow with skip lists them."),
};

export function reportProblems(caller: Caller, problems: Problem[], skip = 0) {
  const errors = problems.filter(({ severity }) => severity === "error");
  const rest = [...errors, ...problems.filter(({ severity }) => severity !== "error")].slice(skip);
  const shown = leading(
    rest.slice(0, SHOWN).map((problem) => ({
      ...problem,
      message: clip(problem.message, TEXT_BYTES),
      fix: clip(problem.fix, TEXT_BYTES),
    })),
    responseBudget(caller) - OTHER_FIELDS_BYTES,
  );
  return { valid: errors.length === 0, problems: shown, problemsOmitted: rest.length - shown.length };
}
