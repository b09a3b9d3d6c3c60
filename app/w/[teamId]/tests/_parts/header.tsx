import type { ReactNode } from "react";
import { PageHeader } from "@/app/_ui/page";
import { withQuery } from "@/app/_ui/query";
import { TabLinks } from "@/app/_ui/tabs";
import { pagesOf } from "@/lib/links";

/** The heading of the area's lists. Suites and plans keep the chosen version between them. */
export function TestsHeader({ teamId, version, actions }: { teamId: string; version?: number; actions?: ReactNode }) {
  const pages = pagesOf(teamId);
  const tabs = [
    { label: "Cases", href: pages.testCases },
    { label: "Suites", href: withQuery(pages.testSuites, { version }) },
    { label: "Plans", href: withQuery(pages.testPlans, { version }) },
    { label: "Executions", href: pages.planExecutions },
    { label: "Notes", href: pages.testNotes },
  ];
  return (
    <div className="space-y-3">
      <div className="grid min-h-8">
        <PageHeader title="Tests" actions={actions} />
      </div>
      <TabLinks label="Tests" tabs={tabs} />
    </div>
  );
}
