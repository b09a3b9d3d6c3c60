import { useEffect, useState } from "react";
import { UNREACHABLE } from "@/app/_ui/use-act";
import { LIMITS } from "@/lib/limits";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { Answer } from "@/lib/transports/services";
import { act } from "@/lib/transports/web/actions";
import type { SavedForm } from "../saved-form";

/** Asked for once the map is drawn, because a large form takes seconds, and not again when the page refreshes. */
export function useExplored({ teamId, formId }: SavedForm) {
  const [answer, setAnswer] = useState<Answer<ResultOf<"explore_form">>>();
  useEffect(() => {
    act("explore_form", { teamId, formId, limit: LIMITS.casesPerForm }).then(setAnswer, () =>
      setAnswer({ ok: false, error: UNREACHABLE }),
    );
  }, [teamId, formId]);
  return { explored: answer?.ok ? answer.result : undefined, error: answer?.ok === false ? answer.error : undefined };
}
