import { CornerDownRight, Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Status } from "@/app/_ui/badge";
import { count } from "@/app/_ui/format";
import { Card, Section } from "@/app/_ui/page";
import type { ResultOf } from "@/lib/operations/catalogue";

type Report = ResultOf<"get_test_coverage">;

const SHOWN = {
  reached: <Status tone="good">Reached</Status>,
  simulated: (
    <Status tone="info" icon={Eye}>
      Only simulated
    </Status>
  ),
  unreached: <Status>Not reached</Status>,
};

function Line({ place, children }: { place: { coverage: keyof typeof SHOWN; cases: number }; children: ReactNode }) {
  return (
    <div className="flex items-center gap-4 py-1">
      <span className="flex min-w-0 flex-1 items-center gap-1.5 wrap-anywhere">{children}</span>
      {place.cases > 0 && <span className="text-xs text-muted max-sm:hidden">{count(place.cases, "case")}</span>}
      <span className="w-32 shrink-0">{SHOWN[place.coverage]}</span>
    </div>
  );
}

export function Coverage({ revision, casesCounted, totals: { steps, branches }, steps: all }: Report) {
  if (casesCounted === 0)
    return (
      <Section title="Coverage" description={`No case, as it now stands, has run on revision ${revision} yet.`}>
        {null}
      </Section>
    );
  const ofBranches =
    branches.total > 0 ? ` and ${branches.reached} of ${count(branches.total, "branch", "branches")}` : "";
  const simulated =
    steps.simulated + branches.simulated > 0
      ? " What was only simulated was previewed or mocked, so is not proven."
      : "";
  return (
    <Section
      title="Coverage"
      description={`On revision ${revision}, ${count(casesCounted, "case")} reached ${steps.reached} of ${count(steps.total, "step")}${ofBranches}.${simulated}`}
    >
      <Card>
        <ol className="divide-y">
          {all.map((step) => (
            <li key={step.stepNumber} className="px-4 py-1">
              <Line place={step}>
                {step.stepNumber}. {step.name}
              </Line>
              {step.branches.map((branch) => (
                <Line key={branch.id} place={branch}>
                  <CornerDownRight className="ml-4 size-3.5 shrink-0 text-muted" />
                  {branch.name}
                </Line>
              ))}
            </li>
          ))}
        </ol>
      </Card>
    </Section>
  );
}
