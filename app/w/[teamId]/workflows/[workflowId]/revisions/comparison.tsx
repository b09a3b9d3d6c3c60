import clsx from "clsx";
import { Equal } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/app/_ui/badge";
import { count } from "@/app/_ui/format";
import { Card } from "@/app/_ui/page";
import { Paging } from "@/app/_ui/paging";
import { withQuery } from "@/app/_ui/query";
import { EmptyState } from "@/app/_ui/states";
import { isJsonObject } from "@/lib/json";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";

type Compared = ResultOf<"compare_revisions">;
type Difference = Compared["items"][number];

const CHANGES = {
  added: { tone: "good", word: "Added" },
  removed: { tone: "bad", word: "Removed" },
  changed: { tone: "info", word: "Changed" },
} as const;

const SIGNS: Record<string, string> = { "+": "bg-good-soft", "-": "bg-bad-soft", "@": "text-muted" };

/** As JSON, so that "1" and 1 differ. */
function signed(sign: string, value: unknown) {
  if (value === undefined) return [];
  const isProse = typeof value === "string" && value.includes("\n");
  const isFlat = Array.isArray(value) && !value.some(isJsonObject);
  const text = isProse ? value : JSON.stringify(value, null, isFlat ? 0 : 2);
  return text.split("\n").map((line) => sign + line);
}

function Lines({ lines, before, after }: Difference) {
  return (
    <div className="overflow-hidden rounded-md border font-mono text-xs/5 [font-variant-ligatures:none] empty:hidden">
      {(lines ?? [...signed("-", before), ...signed("+", after)]).map((line, index) => {
        const sign = line.charAt(0);
        return (
          <div key={index} className={clsx("flex gap-2 px-2", SIGNS[sign])}>
            <span className="w-2 shrink-0 select-none">{sign !== "@" && sign}</span>
            <span className="min-h-5 whitespace-pre-wrap wrap-anywhere">
              {sign === "@" ? line.replace(/.*\+(\d+).*/, "From line $1") : line.slice(1)}
            </span>
          </div>
        );
      })}
    </div>
  );
}

export function Comparison(props: Compared & { teamId: string; workflowId: string }) {
  const { teamId, workflowId, from, to, steps, total, items, nextCursor } = props;
  if (total === 0) {
    const first = from === 1 && to === 1;
    return (
      <Card>
        <EmptyState icon={Equal} title={first ? "Revision 1 is the first" : "No differences"}>
          {first ? "Each later save makes a revision to compare it with." : `Revisions ${from} and ${to} are the same.`}
        </EmptyState>
      </Card>
    );
  }
  const stepsIn = (revision: number, stepNumber: number | null) => (
    <Link href={`${withQuery(pagesOf(teamId).workflow(workflowId), { revision })}#step-${stepNumber}`} className="link">
      revision {revision}
    </Link>
  );
  const tally = Object.entries(steps).flatMap(([change, n]) => (n > 0 ? [`${count(n, "step")} ${change}`] : []));
  const heads = items.filter((one, index) => one.stepNumber !== items[index - 1]?.stepNumber);
  return (
    <>
      <p>
        <span className="font-medium">
          From revision {from} to {to}:
        </span>{" "}
        {tally.join(", ") || "no step changed"}
      </p>
      {heads.map(({ stepNumber, stepName, path, change }) => {
        const { tone, word } = CHANGES[path ? "changed" : change];
        return (
          <Card key={stepNumber} className="space-y-3 p-4">
            <h3 className="flex items-center gap-2 font-medium wrap-anywhere">
              {stepNumber === null ? "The workflow" : `Step ${stepNumber}: ${stepName}`}
              <Badge tone={tone}>{word}</Badge>
            </h3>
            {items
              .filter((one) => one.stepNumber === stepNumber)
              .map((one, index) => (
                <div key={index} className="space-y-1">
                  {one.path && <p className="font-mono text-xs text-muted wrap-anywhere">{one.path}</p>}
                  {one.reordered && <p className="text-muted">The order of its fields changed.</p>}
                  <Lines {...one} />
                  {one.truncated && (
                    <p className="text-muted">
                      Too large to show whole. Read it in {stepsIn(from, stepNumber)} and {stepsIn(to, stepNumber)}.
                    </p>
                  )}
                </div>
              ))}
          </Card>
        );
      })}
      <Paging nextCursor={nextCursor} label="Pages of differences" />
    </>
  );
}
