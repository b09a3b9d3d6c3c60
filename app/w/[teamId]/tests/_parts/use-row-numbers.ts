import { useMemo } from "react";
import type { ErrorBody } from "@/lib/errors";

const ROWS: Record<string, string> = { steps: "Step", requests: "Request", devices: "Target" };

const byRow = (message: string) =>
  message.replace(
    /\b(steps|requests|devices)\[(\d+)\](\.?)/g,
    (_, list: string, index: string, dot: string) => `${ROWS[list]} ${Number(index) + 1}${dot && ", "}`,
  );

/** A refusal counts a list's items from 0, and the editors number their rows from 1. */
export function useRowNumbers<Call extends { error: ErrorBody | null }>(call: Call): Call {
  const { error } = call;
  // The form scrolls to each new error, so this must stay the same one while someone types.
  return { ...call, error: useMemo(() => error && { ...error, message: byRow(error.message) }, [error]) };
}
