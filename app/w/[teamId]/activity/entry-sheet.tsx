"use client";

import { ButtonLink } from "@/app/_ui/button";
import { Code } from "@/app/_ui/code";
import { Sheet } from "@/app/_ui/dialog";
import { formatNumber } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { Facts } from "@/app/_ui/page";
import { COVERS_ROW, Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { shorten } from "@/app/_ui/values";
import type { Door } from "@/lib/activity/entry";
import type { Json } from "@/lib/json";
import type { ResultOf } from "@/lib/operations/catalogue";

type Entry = ResultOf<"list_activity">["items"][number];

const DOORS: Record<Door, string> = {
  mcp: "MCP",
  rest: "REST",
  dashboard: "The dashboard",
  command: "The command line",
};

function valueText(value: Json | undefined) {
  if (value === undefined || value === null) return <span className="text-muted">None</span>;
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (typeof value === "number") return formatNumber(value);
  return shorten(typeof value === "string" ? value : JSON.stringify(value, null, 2));
}

/** "monthlyAiTokens" as "Monthly AI tokens". */
const labelOf = (field: string) =>
  field
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/\b(ai|id|url)(?=s?\b)/g, (word) => word.toUpperCase())
    .replace(/^./, (first) => first.toUpperCase());

function Changes({ before, after }: Pick<Entry, "before" | "after">) {
  const fields = Object.keys({ ...before, ...after });
  if (fields.length === 0) return null;
  const sides = Object.entries({ Before: before, After: after }).filter(([, side]) => side);
  return (
    <Table
      label="Before and after"
      rows={fields}
      rowKey={(field) => field}
      columns={[
        { header: "Field", className: "text-muted", cell: labelOf },
        ...sides.map(([header, side]) => ({
          header,
          className: "whitespace-pre-wrap wrap-anywhere",
          cell: (field: string) => valueText(side?.[field]),
        })),
      ]}
    />
  );
}

/** The entry's sentence, which opens the rest of it. */
export function EntrySheet({ entry, link }: { entry: Entry; link?: { href: string; label: string } }) {
  const { actor, summary, error } = entry;
  const trigger = (
    <button data-row-link className={COVERS_ROW}>
      <span className="font-medium">{actor.name}</span> {summary}
      {entry.count > 1 && <span className="text-muted"> ({formatNumber(entry.count)} times)</span>}
    </button>
  );
  return (
    <Sheet trigger={trigger} title={`${actor.name} ${summary}`} description={<Time value={entry.at} style="full" />}>
      {error && (
        <Notice tone="bad" title={`Refused: ${error.message}`}>
          {error.hint}
        </Notice>
      )}
      <Changes before={entry.before} after={entry.after} />
      <Facts
        className="grid-cols-2!"
        facts={{
          Person: actor.email,
          Connection: actor.connectionName,
          "Came through": DOORS[entry.door],
          Client: actor.client,
          Address: entry.address,
          Action: <Code>{entry.action}</Code>,
          Tool: entry.tool && <Code>{entry.tool}</Code>,
          Code: error && <Code>{error.code}</Code>,
        }}
      />
      {link && <ButtonLink href={link.href}>{link.label}</ButtonLink>}
    </Sheet>
  );
}
