import { useEffect, useState } from "react";
import { listNames, type Named } from "../list-names";
import { useBuilder } from "../context";

/** The names of what the workspace has of a kind. Undefined until they have come. */
export function useNames(kind: Named | undefined, integration?: string) {
  const { teamId } = useBuilder();
  const [names, setNames] = useState<string[]>();
  useEffect(() => {
    let wanted = true;
    if (kind)
      void listNames(teamId, kind, integration).then(
        (found) => wanted && setNames(found),
        () => undefined,
      );
    return () => void (wanted = false);
  }, [teamId, kind, integration]);
  return names;
}
