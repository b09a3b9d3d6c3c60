import { Trash2, Workflow, X } from "lucide-react";
import { Tabs } from "radix-ui";
import { createElement, type KeyboardEvent } from "react";
import { IconButton } from "@/app/_ui/icon-button";
import { TAB, TAB_LIST } from "@/app/_ui/tabs";
import { iconOf } from "../../../../_graph/step-icons";
import { stepTitle } from "../../../../_graph/steps";
import { focusStep, useCommands } from "../commands";
import { useBuilder } from "../context";
import { STEP_TABS, WORKFLOW_TABS } from "./tabs";

/** Beside the canvas, or under it on a phone: the selected step, or else the workflow. */
export function Panel({ tab }: { tab: string | undefined }) {
  const builder = useBuilder();
  const commands = useCommands();
  const { selected, select, readOnly } = builder;
  const number = selected?.step_number;
  const tabs = (selected ? STEP_TABS : WORKFLOW_TABS).filter(({ shows }) => shows?.(builder) ?? true);
  const shown = tabs.find(({ id }) => id === tab) ?? tabs[0];

  function onKeyDown({ key, currentTarget, target, defaultPrevented }: KeyboardEvent) {
    // A dialog's keys reach here through its portal.
    if (key === "Escape" && number && !defaultPrevented && currentTarget.contains(target as Node)) focusStep(number);
  }

  return (
    <Tabs.Root
      value={shown?.id}
      onValueChange={(id) => select(number, id)}
      onKeyDown={onKeyDown}
      role="region"
      aria-label={selected ? "Selected step" : "Workflow"}
      className="flex min-h-0 flex-col max-md:border-t md:border-l"
    >
      <div className="flex h-10 shrink-0 items-end gap-1 pr-2 pl-4">
        <h2 className="flex h-7 min-w-0 flex-1 items-center gap-2 font-semibold">
          {createElement(selected ? iconOf(selected.key) : Workflow, { className: "size-4 shrink-0 text-muted" })}
          <span className="truncate">{selected ? stepTitle(selected) : "Workflow"}</span>
        </h2>
        {number && !readOnly && (
          <IconButton label="Delete step" icon={Trash2} onClick={() => commands.remove(number)} />
        )}
        {number && <IconButton label="Close step" icon={X} onClick={() => select(undefined)} />}
      </div>
      <Tabs.List aria-label="Panel" className={`${TAB_LIST} shrink-0 px-4`}>
        {tabs.map(({ id, label }) => (
          <Tabs.Trigger key={id} value={id} className={TAB}>
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {shown && (
        <Tabs.Content
          key={number}
          value={shown.id}
          className="relative min-h-0 flex-1 scroll-pb-40 space-y-4 overflow-y-auto p-4 -outline-offset-2"
        >
          <shown.Panel />
        </Tabs.Content>
      )}
    </Tabs.Root>
  );
}
