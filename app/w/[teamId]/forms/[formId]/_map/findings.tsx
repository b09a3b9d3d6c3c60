import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Card, Section } from "@/app/_ui/page";
import type { Finding } from "@/lib/journeys/explore/findings";

export const FINDINGS: Record<Finding["code"], string> = {
  UNREACHABLE_PAGE: "Unreachable",
  ROUTE_NEVER_TAKEN: "Unused route",
  NEVER_SKIPPED: "Never skipped",
  DEAD_END: "Dead end",
  UNKNOWN_FIELD: "Unknown field",
  ERROR: "Error",
  UNSUPPORTED: "Unsupported",
};

export function Findings({ findings, show }: { findings: Finding[]; show(finding: Finding): void }) {
  if (findings.length === 0) return null;
  return (
    <Section title="Findings">
      <Card>
        <ul className="divide-y">
          {findings.map((finding, index) => (
            <li key={index} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
              <Badge tone="warn">{FINDINGS[finding.code]}</Badge>
              <p className="min-w-0 flex-1 basis-56 wrap-anywhere">
                {finding.message}{" "}
                {!finding.certain && <span className="text-muted">The search did not try everything.</span>}
              </p>
              {finding.pageId !== null && (
                <Button size="sm" variant="ghost" onClick={() => show(finding)}>
                  Show on map
                </Button>
              )}
            </li>
          ))}
        </ul>
      </Card>
    </Section>
  );
}
