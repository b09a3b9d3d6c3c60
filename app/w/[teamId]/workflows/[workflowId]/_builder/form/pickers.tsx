import { Search } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Chooser } from "@/app/_ui/chooser";
import { Input, VERBATIM } from "@/app/_ui/field";
import { UNREACHABLE } from "@/app/_ui/use-act";
import { useAnswer } from "@/app/_ui/use-answer";
import { useWorkflowSearch } from "@/app/_ui/use-workflow-search";
import type { Value } from "@/lib/engine/values";
import { pagesOf } from "@/lib/links";
import { stepTitle } from "../../../../_graph/steps";
import { whyNotLink } from "../connect-step";
import { useBuilder } from "../context";
import type { Named } from "../list-names";
import { Fault, Options, RemoveButton } from "./parts";
import type { ValueProps } from "./schema";
import { useNames } from "./use-names";

/** A Data Store, a model or an integration. */
export function NamePicker({ schema, ...field }: ValueProps) {
  const kind = schema["x-editor"] as Named;
  const { names, error } = useNames(kind);
  const pages = pagesOf(useBuilder().teamId);
  const settings = kind === "store" ? pages.dataStores : kind === "model" ? pages.models : pages.integrations;
  const isMissing = typeof field.value === "string" && names?.includes(field.value) === false;
  return (
    <>
      <Options
        {...field}
        none={kind === "model" ? "The default" : "Choose…"}
        options={(names ?? []).map((name): [Value, string] => [name, name])}
      />
      <Fault>{error?.message}</Fault>
      {(isMissing || names?.length === 0) && (
        <p className="mt-1 text-xs text-warn">
          This workspace has none {isMissing ? "of that name" : "yet"}. Admins add them in{" "}
          <Link href={settings} prefetch={false} className="link">
            Team settings
          </Link>
          .
        </p>
      )}
    </>
  );
}

/** A step that the selected one can run. */
export function StepPicker({ label, id, value, onChange }: ValueProps) {
  const { definition, stepTypes, selected, apply } = useBuilder();
  const from = selected?.step_number ?? 0;
  const whyNot = whyNotLink(definition, stepTypes, { from });
  const follows = (to: number) => selected?.next?.includes(to);
  const options = definition.steps
    .filter(({ step_number: to }) => follows(to) || !whyNot(to))
    .map((step): [Value, string] => [step.step_number, stepTitle(step)]);
  /** A step is made by adding it after this one, and as a tool it must not also follow it. */
  function pick(to: Value) {
    onChange(to);
    if (typeof to === "number" && follows(to)) apply([{ op: "disconnect", from, to }]);
  }
  return <Options {...{ label, id, value, options }} onChange={pick} none="None" />;
}

type Picking = { onPick(id: string): void; onClose(): void };

function Workflows(chooser: Picking) {
  const [search, setSearch] = useState("");
  const own = useBuilder().workflowId;
  const { result: found, error, pending } = useWorkflowSearch(search);
  // A workflow can neither call nor watch itself.
  const choices = found?.items.flatMap(({ workflowId: id, name }) => (id === own ? [] : { id, label: name }));
  return (
    <Chooser
      title="Choose a workflow"
      {...{ choices, error, pending }}
      more={Boolean(found?.nextCursor)}
      onSearch={setSearch}
      {...chooser}
    />
  );
}

export function WorkflowPicker({ id, label, value, onChange }: ValueProps) {
  const [open, setOpen] = useState(false);
  const chosen = typeof value === "string" && value ? { workflowId: value, outlineFrom: 0 } : undefined;
  const { result, error, pending } = useAnswer("get_workflow", chosen);
  const unknown = pending || !chosen || error === UNREACHABLE;
  const name = value ? (unknown ? "…" : (result?.name ?? "A workflow that you cannot see")) : "Choose…";
  return (
    <div className="flex items-center gap-1">
      <Button
        id={id}
        aria-label={`${label}: ${name}`}
        className="min-w-0 flex-1 justify-between! font-normal"
        onClick={() => setOpen(true)}
      >
        <span className="truncate">{name}</span>
        <Search className="shrink-0 text-muted" />
      </Button>
      {id && value && <RemoveButton what={label} onClick={() => onChange(undefined)} />}
      {open && <Workflows onPick={onChange} onClose={() => setOpen(false)} />}
    </div>
  );
}

function Tools({ integration, ...chooser }: Picking & { integration: string }) {
  const { names, error } = useNames("tool", integration);
  const choices = names?.map((name) => ({ id: name, label: name }));
  return <Chooser title={`Tools of ${integration}`} choices={choices} error={error} {...chooser} />;
}

/** The remote server is asked only on request, and a name can be typed while it is down. */
export function ToolPicker({ id, label, value, onChange }: ValueProps) {
  const integration = useBuilder().selected?.params?.integration;
  const [open, setOpen] = useState(false);
  return (
    <div className="flex gap-2">
      <Input
        {...VERBATIM}
        id={id}
        aria-label={label}
        value={typeof value === "string" ? value : ""}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
      <Button disabled={!integration} onClick={() => setOpen(true)}>
        Browse
      </Button>
      {open && typeof integration === "string" && (
        <Tools integration={integration} onPick={onChange} onClose={() => setOpen(false)} />
      )}
    </div>
  );
}
