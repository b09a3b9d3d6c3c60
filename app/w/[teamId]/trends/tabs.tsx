import type { ReactNode } from "react";
import { PageHeader } from "@/app/_ui/page";
import { TabLinks } from "@/app/_ui/tabs";
import { may } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { pagesOf } from "@/lib/links";

/** The heading of the area's top pages. */
export function TrendsHeader({ seat, actions }: { seat: Seat; actions?: ReactNode }) {
  const pages = pagesOf(seat.workspace.id);
  const tabs = [
    { label: "Charts", href: pages.trends },
    { label: "Reviews", href: pages.qualityReviews },
    ...(may(seat, "announce") ? [{ label: "Weekly summary", href: pages.weeklySummary }] : []),
  ];
  return (
    <div className="space-y-3">
      <div className="grid min-h-8">
        <PageHeader title="Trends" actions={actions} />
      </div>
      <div className="print:hidden">
        <TabLinks label="Trends" tabs={tabs} />
      </div>
    </div>
  );
}
