import { Handle, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import { Plus } from "lucide-react";
import Link from "next/link";
import { memo, use } from "react";
import { TONES } from "@/app/_ui/badge";
import type { GraphNode, NodeStatus } from "./model";
import { Actions, ROUND_BUTTON, Shown } from "./shared";

const BORDERS = {
  neutral: "border-edge",
  good: "border-good",
  bad: "border-bad",
  warn: "border-warn",
  info: "border-info",
};

function Mark({ label, tone, icon: Icon = TONES[tone].icon }: NodeStatus) {
  return (
    <span className={clsx("flex max-w-28 shrink-0 items-center gap-1 text-xs font-medium", TONES[tone].text)}>
      <Icon className="size-3.5 shrink-0" />
      <span className="truncate">{label}</span>
    </span>
  );
}

function Face({ title, subtitle, icon: Icon, status, isLabel }: GraphNode) {
  if (isLabel) return <span className="truncate">{title}</span>;
  return (
    <>
      {Icon && <Icon className="size-8 shrink-0 rounded-lg bg-hover p-2 text-muted" />}
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">{title}</span>{" "}
        <span className="flex justify-between gap-1.5">
          <span className="truncate text-xs text-muted">{subtitle}</span> {status && <Mark {...status} />}
        </span>
      </span>
    </>
  );
}

type Props = GraphNode & Record<"selected" | "isTabStop" | "isEnd", boolean>;

const Body = memo(function Body({ selected, isTabStop, isEnd, ...node }: Props) {
  const { onSelect, editing } = use(Actions);
  const { id, title, status, href, isLabel } = node;
  const face = {
    "data-node": id,
    title,
    tabIndex: isTabStop ? 0 : -1,
    children: <Face {...node} />,
    className: clsx(
      "flex size-full items-center border text-left",
      isLabel ? "justify-center rounded-full px-3 text-xs font-medium" : "gap-2.5 rounded-xl px-2.5",
      status?.dimmed ? "border-dashed bg-subtle text-muted" : "bg-raised shadow-control",
      selected ? "border-accent ring-2 ring-accent/40" : BORDERS[status?.tone ?? "neutral"],
    ),
  };
  return (
    <div className="group pointer-events-auto size-full">
      <Handle type="target" position={Position.Top} isConnectableStart={false} className="invisible" />
      {href ? (
        <Link href={href} prefetch={false} aria-current={selected || undefined} {...face} />
      ) : onSelect ? (
        <button type="button" aria-pressed={selected} onClick={() => onSelect(id)} {...face} />
      ) : (
        <div role="group" aria-label={title} {...face} />
      )}
      <Handle type="source" position={Position.Bottom} className={clsx("bg-transparent", !editing && "invisible")}>
        {editing && (
          <button
            type="button"
            tabIndex={-1}
            aria-label={`Add a step after ${title}`}
            title="Click to add a step. Drag to connect."
            onClick={() => editing.onAdd(id)}
            className={clsx(ROUND_BUTTON, "absolute top-0.5 left-1/2 -translate-x-1/2", {
              "invisible group-focus-within:visible group-hover:visible": !isEnd && !selected,
            })}
          >
            <Plus className="pointer-events-none" />
          </button>
        )}
      </Handle>
    </div>
  );
});

export function NodeView({ id }: NodeProps) {
  const { nodes, ends, selectedId, tabStop } = use(Shown);
  const node = nodes.get(id);
  return node && <Body {...node} selected={id === selectedId} isTabStop={id === tabStop} isEnd={ends.has(id)} />;
}
