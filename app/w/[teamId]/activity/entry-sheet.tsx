"use client";

import { ButtonLink } from "@/app/_ui/button";
import { Code } from "@/app/_ui/code";
import { Sheet } from "@/app/_ui/dialog";
import { formatNumber } from "@/app/_ui/format";
import { Hint } from "@/app/_ui/hint";
import { Notice } from "@/app/_ui/notice";
import { Facts } from "@/app/_ui/page";
import { COVERS_ROW } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import type { Door } from "@/lib/activity/entry";
import type { ResultOf } from "@/lib/operations/catalogue";
import { Changes, type Labels } from "./changes";

type Entry = ResultOf<"list_activity">["items"][number];

const DOORS: Record<Door, string> = {
  mcp: "MCP",
  rest: "REST",
  dashboard: "The dashboard",
  command: "The command line",
  trigger: "A live trigger",
};

/** The entry's sentence, which opens the rest of it. */
export function EntrySheet({
  entry,
  labels,
  link,
}: {
  entry: Entry;
  labels: Labels;
  link?: { href: string; label: string };
}) {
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
          {error.hint && <Hint text={error.hint} />}
        </Notice>
      )}
      <Changes before={entry.before} after={entry.after} labels={labels} />
      <Facts
        className="grid-cols-2!"
        facts={{
          About: entry.target?.name,
          Person: actor.email || undefined,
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
