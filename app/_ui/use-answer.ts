"use client";

import { useEffect, useState } from "react";
import type { ErrorBody } from "@/lib/errors";
import type { InputOf, OperationName, ResultOf } from "@/lib/operations/catalogue";
import { UNREACHABLE } from "./use-act";
import { useWorkspace } from "./workspace";

interface Options {
  /** Asks again when this changes. */
  version?: string | number;
  /** For an input that is being typed. */
  pauseMs?: number;
  /** Coming Back shows the answer at once, so that there is a place to scroll back to. Needs a `version` that is unique. */
  kept?: boolean;
}

interface Held<Result> {
  result?: Result;
  error?: ErrorBody;
  /** What was asked. */
  to?: string;
}

const lastKept = new Map<OperationName, Held<unknown>>();

/** The answer of an operation that only reads. The last one stays while the next is on its way. */
export function useAnswer<Name extends OperationName>(
  name: Name,
  input: InputOf<Name> | undefined,
  { version, pauseMs = 0, kept }: Options = {},
) {
  const { teamId } = useWorkspace();
  const asked = input && JSON.stringify({ name, input: { teamId, ...input } });
  const to = `${version} ${asked}`;
  const last = lastKept.get(name) as Held<ResultOf<Name>> | undefined;
  const [answer, setAnswer] = useState(last?.to === to ? last : {});
  useEffect(() => void (kept && lastKept.set(name, answer)), [kept, name, answer]);
  useEffect(() => {
    if (!asked) return;
    const unwanted = new AbortController();
    const { signal } = unwanted;
    const timer = setTimeout(() => {
      // eslint-disable-next-line no-restricted-globals -- A server action would hold up navigation.
      fetch("/api/read", { method: "POST", body: asked, signal })
        .then((response) => response.json() as Promise<Held<ResultOf<Name>>>)
        .then(
          (given) => signal.aborted || setAnswer({ ...given, to }),
          () => signal.aborted || setAnswer({ error: UNREACHABLE, to }),
        );
    }, pauseMs);
    return () => {
      unwanted.abort();
      clearTimeout(timer);
    };
  }, [asked, to, pauseMs]);
  return { result: answer.result, error: answer.error, pending: asked !== undefined && answer.to !== to };
}
