"use client";

import { unstable_rethrow, useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";
import { toast } from "sonner";
import type { ErrorBody } from "@/lib/errors";
import type { InputOf, OperationName, ResultOf } from "@/lib/operations/catalogue";
import type { Answer } from "@/lib/transports/answer";
import { act } from "@/lib/transports/web/actions";
import { useWorkspace } from "./workspace";

export interface Afterwards<Result> {
  /** The toast for a success. */
  success?: string;
  onDone?(result: Result): void;
  /** False for a call that changes nothing on the page. */
  refresh?: boolean;
}

export const UNREACHABLE: ErrorBody = {
  code: "INTERNAL_ERROR",
  message: "The server did not answer.",
  hint: "Check your connection and try again.",
};

/** The `catch` of a server action. A redirect is thrown too, and must go on. */
export function unanswered(thrown: unknown): Answer<never> {
  unstable_rethrow(thrown);
  return { ok: false, error: UNREACHABLE };
}

/** Calls any server action that gives an `Answer`. It is pending until the page shows the change. */
export function useAction<Input, Result>(
  action: (input: Input) => Promise<Answer<Result>>,
  { success, onDone, refresh = true }: Afterwards<Result> = {},
) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<ErrorBody | null>(null);

  function run(input: Input) {
    setError(null);
    startTransition(async () => {
      const answer = await action(input).catch(unanswered);
      if (!answer.ok) return setError(answer.error);
      if (success) toast.success(success);
      startTransition(() => {
        onDone?.(answer.result);
        if (refresh) router.refresh();
      });
    });
  }
  return { run, pending, error };
}

/** For a button that has no form to show its refusal in. */
export function useRefusalToast(error: ErrorBody | null) {
  useEffect(() => {
    if (error) toast.error(error.message, { description: error.hint });
  }, [error]);
}

/** Calls an operation in the current workspace. */
export function useAct<Name extends OperationName>(name: Name, afterwards?: Afterwards<ResultOf<Name>>) {
  const { teamId } = useWorkspace();
  return useAction((input: InputOf<Name>) => act(name, { teamId, ...input }), afterwards);
}
