import { loadAll } from "@/app/_ui/all-pages";
import { Notice } from "@/app/_ui/notice";
import { Card, Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { AdminsOnly } from "@/app/_ui/states";
import { Time } from "@/app/_ui/time";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { TrendsHeader } from "../tabs";
import { SummaryActions } from "./summary-actions";
import { SummaryForm } from "./summary-form";

export const metadata = { title: "Weekly summary" };

export default async function WeeklySummary({ params }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  if (!may(seat, "announce")) {
    return (
      <>
        <TrendsHeader seat={seat} />
        <AdminsOnly what="set up the weekly summary" />
      </>
    );
  }
  const [{ settings, preview }, integrations] = await Promise.all([
    load("get_weekly_summary", { teamId }),
    loadAll((page) => load("list_integrations", { teamId, ...page })),
  ]);
  const named = (type: string) => integrations.filter((one) => one.type === type).map(({ name }) => name);
  const last = settings?.lastDelivery;
  return (
    <>
      <TrendsHeader seat={seat} actions={settings && <SummaryActions settings={settings} />} />
      {last && (
        <Notice
          tone={last.problems.length > 0 ? "bad" : "good"}
          title={
            <>
              {last.problems.length > 0 ? "Not fully delivered" : "Last sent"} on <Time value={last.at} />
            </>
          }
        >
          {last.problems.length > 0 && last.problems.map((problem) => <p key={problem}>{problem}</p>)}
        </Notice>
      )}
      <div className="grid gap-8 md:grid-cols-2">
        <Section
          title="When and where"
          description={
            settings ? (
              <>
                The next one goes out on <Time value={settings.nextAt} />.
              </>
            ) : (
              "It is off until you save."
            )
          }
        >
          <Card className="p-4">
            <SummaryForm
              key={String(settings === null)}
              settings={settings}
              mailServers={named("smtp")}
              slackApps={named("slack")}
              integrationsPath={pagesOf(teamId).integrations}
            />
          </Card>
        </Section>
        <Section title="What it would say now" description="Private workflows are left out.">
          <Card className="space-y-4 bg-subtle p-4 wrap-anywhere">
            <p className="font-semibold">{preview.subject}</p>
            {preview.sections.map(({ heading, lines }) => (
              <div key={heading}>
                <h3 className="font-medium">{heading}</h3>
                <ul className="mt-1 list-disc space-y-0.5 pl-5 text-muted">
                  {lines.map((line, index) => (
                    <li key={index}>{line}</li>
                  ))}
                </ul>
              </div>
            ))}
          </Card>
        </Section>
      </div>
    </>
  );
}
