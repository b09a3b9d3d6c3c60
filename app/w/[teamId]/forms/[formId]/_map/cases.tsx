import { FlaskConical, Trash2 } from "lucide-react";
import { Badge, Status } from "@/app/_ui/badge";
import { Button, ButtonLink } from "@/app/_ui/button";
import { CASE_STATUSES } from "@/app/_ui/case-status";
import { Confirm } from "@/app/_ui/dialog";
import { Card, Section } from "@/app/_ui/page";
import { EmptyState } from "@/app/_ui/states";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { SavedForm } from "../saved-form";
import { RunButton } from "./run-button";
import { type Choosing, ScenarioRow } from "./scenario-row";
import type { Listed } from "./use-routes";

export type FormCase = ResultOf<"list_form_cases">["items"][number];

export const listedCase = ({ id, name, scenario }: FormCase): Listed => ({
  key: `case ${id}`,
  name,
  scenario: scenario ?? {},
});

function LastResult({ status, lastResult, workflowChanged, caseChanged }: FormCase) {
  const { tone, label } = CASE_STATUSES[status];
  return (
    <div className="space-y-1 text-xs">
      <div className="flex flex-wrap items-center gap-x-2">
        <Status tone={tone}>{label}</Status>
        {workflowChanged && <Badge tone="warn">On revision {lastResult?.revision}</Badge>}
        {caseChanged && <Badge tone="warn">Edited since</Badge>}
      </div>
      {lastResult?.message && <p className="text-muted">{lastResult.message}</p>}
    </div>
  );
}

const DeleteCase = ({ id, name }: FormCase) => (
  <Confirm
    name="delete_test_case"
    input={{ caseId: id }}
    title={`Delete “${name}”?`}
    description="The trends keep its results."
    confirm="Delete"
    danger
    success="Test case deleted"
    trigger={
      <Button variant="ghost" size="icon" aria-label={`Delete ${name}`}>
        <Trash2 />
      </Button>
    }
  />
);

export function Cases({ saved, cases, ...choosing }: Choosing & { saved: SavedForm; cases: FormCase[] }) {
  const { teamId, formId, may } = saved;
  const walk = <ButtonLink href={pagesOf(teamId).formWalk(formId)}>Walk through the form</ButtonLink>;
  return (
    <Section title="Test cases" actions={may.test && cases.length > 0 && <RunButton saved={saved} />}>
      <Card className="max-h-112 overflow-y-auto">
        {cases.length === 0 ? (
          <EmptyState icon={FlaskConical} title="No test cases yet" action={walk}>
            Save a suggested scenario, or a walk-through of your own.
          </EmptyState>
        ) : (
          <ul className="divide-y">
            {cases.map((one) => (
              <ScenarioRow
                key={one.id}
                listed={listedCase(one)}
                {...choosing}
                actions={
                  <>
                    {may.test && <RunButton saved={saved} only={one} />}
                    {may.operate && <DeleteCase {...one} />}
                  </>
                }
              >
                <LastResult {...one} />
              </ScenarioRow>
            ))}
          </ul>
        )}
      </Card>
    </Section>
  );
}
