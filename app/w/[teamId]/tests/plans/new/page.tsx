import { FolderTree } from "lucide-react";
import { notFound } from "next/navigation";
import { ButtonLink } from "@/app/_ui/button";
import { Card, PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { withQuery } from "@/app/_ui/query";
import { EmptyState } from "@/app/_ui/states";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { loadVersions, openList } from "../../_parts/load";
import { loadChoices } from "../_editor/choices";
import { PlanEditor } from "../_editor/plan-editor";

export const metadata = { title: "New plan" };

export default async function NewPlanPage(props: WorkspacePage) {
  const { teamId, seat, version } = await openList(props, {});
  if (!may(seat, "edit")) notFound();
  const [pages, { current }] = [pagesOf(teamId), await loadVersions(teamId, version)];
  const addSuite = <ButtonLink href={withQuery(pages.testSuites, { version, suite: "new" })}>Add suite</ButtonLink>;
  return (
    <>
      <PageHeader
        title="New plan"
        description={`In the version ${current.name}`}
        back={{ href: withQuery(pages.testPlans, { version }), label: "Plans" }}
      />
      {current.suiteCount > 0 ? (
        <PlanEditor choices={await loadChoices(teamId, current.id)} mayEdit />
      ) : (
        <Card>
          <EmptyState icon={FolderTree} title="A plan needs a suite" action={addSuite}>
            Gather some cases in one first.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
