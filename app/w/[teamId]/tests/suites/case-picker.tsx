import { useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Checkbox, Fieldset, Input } from "@/app/_ui/field";
import { formatNumber } from "@/app/_ui/format";
import { RefusalNotice } from "@/app/_ui/notice";
import { UNREACHABLE } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import type { CaseType } from "@/lib/cases/types/all";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { Answer } from "@/lib/transports/services";
import { act } from "@/lib/transports/web/actions";

interface Props {
  type: CaseType;
  /** In the order that they run. A search leaves them chosen. */
  chosen: number[];
  onChange(chosen: number[]): void;
}

export function CasePicker({ type, chosen, onChange }: Props) {
  const { teamId } = useWorkspace();
  const [{ query, cursor }, want] = useState<{ query: string; cursor?: string }>({ query: "" });
  const [answer, setAnswer] = useState<Answer<ResultOf<"get_test_cases">>>();
  useEffect(() => {
    let isCurrent = true;
    const search = () =>
      act("get_test_cases", { teamId, type, query: query.trim() || undefined, cursor, limit: 200 })
        .catch(() => ({ ok: false as const, error: UNREACHABLE }))
        .then((found) => isCurrent && setAnswer(found));
    const timer = setTimeout(() => void search(), query ? 200 : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [teamId, type, query, cursor]);

  const { items = [], nextCursor = null } = answer?.ok ? answer.result : {};
  const isChosen = new Set(chosen);
  const set = (ids: number[], on: boolean) =>
    onChange(on ? [...new Set([...chosen, ...ids])] : chosen.filter((id) => !ids.includes(id)));
  return (
    <Fieldset legend={`Cases: ${formatNumber(chosen.length)} chosen`}>
      <Input
        type="search"
        aria-label="Search cases"
        placeholder="Search cases"
        maxLength={120}
        value={query}
        onChange={({ target }) => want({ query: target.value })}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      {answer?.ok === false && <RefusalNotice error={answer.error} />}
      <div className="max-h-72 space-y-1 overflow-y-auto rounded-lg border px-3 py-2">
        {items.length === 0 && (
          <p className="text-muted">
            {!answer ? "Loading…" : query ? "No cases match." : "No cases of this type yet."}
          </p>
        )}
        {items.length > 1 && (
          <Checkbox
            label="All of these"
            className="text-muted"
            checked={items.every(({ id }) => isChosen.has(id))}
            onChange={({ target }) =>
              set(
                items.map(({ id }) => id),
                target.checked,
              )
            }
          />
        )}
        {items.map(({ id, name, workflowName }) => (
          <Checkbox
            key={id}
            label={name}
            hint={workflowName}
            checked={isChosen.has(id)}
            onChange={({ target }) => set([id], target.checked)}
          />
        ))}
      </div>
      <div className="flex gap-2 empty:hidden">
        {cursor && (
          <Button size="sm" onClick={() => want({ query })}>
            First cases
          </Button>
        )}
        {nextCursor && (
          <Button size="sm" onClick={() => want({ query, cursor: nextCursor })}>
            Next cases
          </Button>
        )}
      </div>
    </Fieldset>
  );
}
