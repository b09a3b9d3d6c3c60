import { ButtonLink } from "@/app/_ui/button";
import { Delete } from "@/app/_ui/delete";
import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { withQuery } from "@/app/_ui/query";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { idIn, loadVersions } from "../../_parts/load";
import { loadChoices } from "../_editor/choices";
import { PlanEditor } from "../_editor/plan-editor";
import { RunPlan } from "../run-plan";
import { ScheduleState } from "./schedule-state";

export const metadata = { title: "Plan" };

export default async function PlanPage({ params }: WorkspacePage<"planId">) {
  const { teamId, planId } = await params;
  const [seat, pages, id] = [await seatIn(teamId), pagesOf(teamId), idIn(planId)];
  const plan = await load("get_test_plan", { teamId, test_plan_id: id });
  const version = plan.workspaceVersionId;
  const [choices, { current }] = await Promise.all([loadChoices(teamId, version), loadVersions(teamId, version)]);
  const list = withQuery(pages.testPlans, { version });
  return (
    <>
      <PageHeader
        title={plan.name}
        description={`Plan ${id}, in the version ${current.name}`}
        back={{ href: list, label: "Plans" }}
        actions={
          <>
            {may(seat, "operate") && (
              <Delete
                operation="delete_test_plan"
                input={{ test_plan_id: id }}
                noun="plan"
                name={plan.name}
                description="Its schedule ends, and it stops if it is running. Its suites and executions stay."
                then={list}
              />
            )}
            <ButtonLink href={withQuery(pages.planExecutions, { plan: id })}>Executions</ButtonLink>
            {may(seat, "test") && <RunPlan plan={plan} />}
          </>
        }
      />
      <ScheduleState plan={plan} mayArm={may(seat, "operate")} />
      <PlanEditor key={`${id} ${plan.updatedAt}`} plan={plan} choices={choices} mayEdit={may(seat, "edit")} />
    </>
  );
}
