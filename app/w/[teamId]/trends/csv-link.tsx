import { Download } from "lucide-react";
import { buttonClass } from "@/app/_ui/button";
import { pagesOf } from "@/lib/links";
import type { Scope } from "./scope";

/** A plain link, because Next.js would prefetch its own. */
export function CsvLink({
  scope: { teamId, ...question },
  of,
}: {
  scope: Scope;
  of: Record<string, string | undefined>;
}) {
  const given = Object.entries({ ...question, ...of }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)] as const],
  );
  return (
    <a
      download
      href={pagesOf(teamId).trendsCsv(Object.fromEntries(given))}
      className={buttonClass({ size: "sm", variant: "ghost", className: "print:hidden" })}
    >
      <Download />
      CSV
    </a>
  );
}
