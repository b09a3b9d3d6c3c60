import { z } from "zod";
import { nearest } from "@/lib/nearest";

export const problemSchema = z.object({
  severity: z.enum(["error", "warning"]),
  code: z.string(),
  stepNumber: z.number().nullable(),
  message: z.string(),
  fix: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;

const STRUCTURAL = new Set(["CYCLE", "UNKNOWN_STEP_KEY", "DUPLICATE_STEP_NUMBER", "MISSING_STEP", "LIMIT_EXCEEDED"]);

/** The definition is no graph of known steps, so it cannot even be kept as a draft. */
export const isStructural = (problem: Problem) => STRUCTURAL.has(problem.code);

export type Report = Record<Problem["severity"], (code: string, message: string, fix: string) => void>;

export const reportTo = (problems: Problem[], stepNumber: number | null): Report => ({
  error: (code, message, fix) => problems.push({ severity: "error", code, stepNumber, message, fix }),
  warning: (code, message, fix) => problems.push({ severity: "warning", code, stepNumber, message, fix }),
});

/** Thrown by the parsers of templates, conditions and schemas. The compiler turns it into a problem. */
export class Mistake extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly fix: string,
  ) {
    super(message);
  }
}

/** Gives undefined where `parse` finds a mistake, and reports it. */
export function reportMistake<T>(report: Report, parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    report.error(error.code, error.message, error.fix);
    return undefined;
  }
}

export function didYouMean(name: string, known: readonly string[]): string {
  const guess = nearest(name, known);
  return guess === undefined ? "" : `Did you mean "${guess}"? `;
}
