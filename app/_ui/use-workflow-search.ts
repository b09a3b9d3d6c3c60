"use client";

import { useEffect, useState } from "react";
import type { ResultOf } from "@/lib/operations/catalogue";
import { act } from "@/lib/transports/web/actions";
import { useWorkspace } from "./workspace";

/** The server searches, so this reaches every workflow however many there are. Undefined at first, null on a failure. */
export function useWorkflowSearch(search: string) {
  const { teamId } = useWorkspace();
  const [found, setFound] = useState<ResultOf<"list_workflows"> | null>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => {
      void act("list_workflows", { teamId, search, limit: 30 })
        .catch(() => null)
        .then((answer) => wanted && setFound(answer?.ok ? answer.result : null));
    }, 100);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [teamId, search]);
  return found;
}
