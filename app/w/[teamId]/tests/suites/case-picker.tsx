import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Checkbox, Fieldset, Input } from "@/app/_ui/field";
import { formatNumber } from "@/app/_ui/format";
import { RefusalNotice } from "@/app/_ui/notice";
import { useAnswer } from "@/app/_ui/use-answer";
import type { CaseType } from "@/lib/cases/types/all";

interface Props {
  type: CaseType;
  /** In the order that they run. A search leaves them chosen. */
  chosen: number[];
  onChange(chosen: number[]): void;
}

export function CasePicker({ type, chosen, onChange }: Props) {
  const [{ query, cursor }, want] = useState<{ query: string; cursor?: string }>({ query: "" });
  const search = { type, query: query.trim() || undefined, cursor, limit: 200 };
  const { result, error } = useAnswer("get_test_cases", search, { pauseMs: query ? 200 : 0 });
  const { items = [], nextCursor = null } = result ?? {};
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
      <RefusalNotice error={error} />
      <div className="max-h-72 space-y-1 overflow-y-auto rounded-lg border px-3 py-2">
        {items.length === 0 && (
          <p className="text-muted">
            {!result && !error ? "Loading…" : query ? "No cases match." : "No cases of this type yet."}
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
