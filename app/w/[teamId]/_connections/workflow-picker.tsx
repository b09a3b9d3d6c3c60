"use client";

import { useState } from "react";
import { Checkbox, Fieldset, Input, Radio } from "@/app/_ui/field";
import type { FormValues } from "@/app/_ui/form";
import { count } from "@/app/_ui/format";
import { useAnswer } from "@/app/_ui/use-answer";
import { useWorkflowSearch } from "@/app/_ui/use-workflow-search";

export const readWorkflowIds = ({ text, list }: FormValues) => (text("sees") === "some" ? list("workflowIds") : null);

function Choices({ held }: { held: string[] }) {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState(held);
  const any = useWorkflowSearch(search);
  // Those that it has now come first, however old they are.
  const own = useAnswer("list_workflows", held.length > 0 ? { search, workflowIds: held, limit: 200 } : undefined, {
    pauseMs: 100,
  });
  const error = any.error ?? own.error;
  const found = any.result && [
    ...new Map([...(own.result?.items ?? []), ...any.result.items].map(({ workflowId, name }) => [workflowId, name])),
  ];
  return (
    <div className="ml-6.5 space-y-2">
      <Input
        type="search"
        aria-label="Search workflows"
        placeholder="Search workflows"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <div className="max-h-44 overflow-y-auto rounded-lg border px-3 py-2 text-muted">
        {!found && !error && "Loading…"}
        {error && "The workflows could not be loaded."}
        {found?.length === 0 && (search ? "No workflows match." : "There are no workflows yet.")}
        {found?.map(([workflowId, name]) => (
          <Checkbox
            key={workflowId}
            className="text-ink"
            label={name}
            checked={chosen.includes(workflowId)}
            onChange={({ target }) =>
              setChosen(target.checked ? [...chosen, workflowId] : chosen.filter((id) => id !== workflowId))
            }
          />
        ))}
      </div>
      <p role="status" className="text-xs text-muted">
        {count(chosen.length, "workflow")} chosen. {any.result?.nextCursor && "Search to find more."}
      </p>
      {/* A search hides choices, so the form reads these instead. */}
      {chosen.map((id) => (
        <input key={id} type="hidden" name="workflowIds" value={id} />
      ))}
    </div>
  );
}

export function WorkflowPicker({ held }: { held: string[] | null }) {
  const [some, setSome] = useState(held !== null);
  return (
    <Fieldset legend="Workflows that it sees">
      <Radio name="sees" value="all" label="All workflows" checked={!some} onChange={() => setSome(false)} />
      <Radio name="sees" value="some" label="Only those that I choose" checked={some} onChange={() => setSome(true)} />
      {some && <Choices held={held ?? []} />}
    </Fieldset>
  );
}
