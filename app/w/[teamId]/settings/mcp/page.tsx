import { LimitStat } from "@/app/_ui/limit-stat";
import { Card, Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { withQuery } from "@/app/_ui/query";
import { Stats } from "@/app/_ui/stat";
import { AdminsOnly } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { SAFEGUARD_LABELS } from "@/lib/access/safeguards";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { Connections } from "../../_connections/connections";
import { BillableRuns } from "./billable-runs";
import { SafeguardsForm } from "./safeguards-form";
import { StopAll } from "./stop-all";
import { UsageTable } from "./usage-table";

export const metadata = { title: "MCP" };

export default async function McpSettings({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const seat = await seatIn(teamId);
  if (!may(seat, "administer")) return <AdminsOnly what="see the safeguards and everyone’s connections" />;
  const [safeguards, usage] = await Promise.all([load("get_safeguards", { teamId }), load("get_usage", { teamId })]);
  const { limits } = usage;
  const running = withQuery(pagesOf(teamId).runs, { status: "running" });
  return (
    <>
      <div className="space-y-3">
        <Card className="divide-y">
          <BillableRuns on={safeguards.billableRuns} />
          <StopAll stopped={safeguards.stopped} />
        </Card>
        <Stats>
          <LimitStat label="Runs in flight" value={usage.runsInFlight} max={limits.maxConcurrentRuns} href={running} />
          <LimitStat
            label="Credits this month"
            value={usage.stepCredits}
            max={limits.monthlyStepCredits}
            href="#usage"
          />
          <LimitStat label="AI tokens this month" value={usage.aiTokens} max={limits.monthlyAiTokens} href="#usage" />
        </Stats>
      </div>
      <Connections seat={seat} searchParams={searchParams} />
      <Section title="Safeguards" description="A change holds from the next call, on every server.">
        <Card>
          <SafeguardsForm saved={safeguards} labels={SAFEGUARD_LABELS} />
        </Card>
      </Section>
      <div id="usage">
        <Section
          title="Usage by connection"
          description="In this calendar month (UTC). An API unit is one call that tests or explores a form."
        >
          <UsageTable teamId={teamId} usage={usage} />
        </Section>
      </div>
    </>
  );
}
