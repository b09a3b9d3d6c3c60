import { useEffect, useState } from "react";
import { UNREACHABLE } from "@/app/_ui/use-act";
import type { ErrorBody } from "@/lib/errors";
import { listNames, type Named } from "../list-names";
import { useBuilder } from "../context";

/** The names of what the workspace has of a kind, or why they could not be read. Neither, until that is known. */
export function useNames(kind: Named | undefined, integration?: string) {
  const { teamId } = useBuilder();
  const [found, setFound] = useState<{ names?: string[]; error?: ErrorBody }>({});
  useEffect(() => {
    let wanted = true;
    if (kind)
      void listNames(teamId, kind, integration).then(
        (answer) => wanted && setFound(answer.ok ? { names: answer.result } : { error: answer.error }),
        () => wanted && setFound({ error: UNREACHABLE }),
      );
    return () => void (wanted = false);
  }, [teamId, kind, integration]);
  return found;
}
