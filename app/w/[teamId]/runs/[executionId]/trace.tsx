import clsx from "clsx";
import { ButtonLink } from "@/app/_ui/button";
import { FilterBar, SelectFilter } from "@/app/_ui/filters";
import { capitalised } from "@/app/_ui/format";
import { Card, Facts, Section } from "@/app/_ui/page";
import { Paging } from "@/app/_ui/paging";
import { withQuery } from "@/app/_ui/query";
import { NoMatches } from "@/app/_ui/states";
import type { Step } from "@/lib/engine/definition";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { ShownAttempt } from "@/lib/operations/runs/fit-attempts";
import { hasEnded } from "@/lib/runs/status";
import { statusesOf } from "../../_graph/step-status";
import { WorkflowGraph } from "../../_graph/workflow-graph";
import type { RunResult } from "../../_runs/findings";
import { namesOf, placeOf } from "../../_runs/step-name";
import { Timeline } from "../../_runs/timeline";

interface Props {
  teamId: string;
  run: RunResult;
  explored: ResultOf<"explore_run">;
  /** Empty once the workflow has been deleted. */
  steps: Step[];
  titles: Record<string, string>;
  chosen: { step?: number; iteration?: string };
}

/** The graph and the timeline of a run at rest, narrowed to a step or an iteration by the URL. */
export function Trace({
  teamId,
  run,
  explored: { timeline, iterations, steps: states },
  steps,
  titles,
  chosen,
}: Props) {
  const pages = pagesOf(teamId);
  const here = pages.run(run.executionId);
  const nameOf = namesOf(steps);
  const listOf = (stepNumbers: number[]) => stepNumbers.length > 0 && stepNumbers.map(nameOf).join(", ");
  const hrefs = Object.fromEntries(
    states.map(({ stepNumber: step }) => [step, `${withQuery(here, { ...chosen, step })}#timeline`]),
  );
  const unreached = hasEnded(run.status) ? run.unreachedSteps : [];
  const toBuilder = ({ stepNumber, status, workflowId }: ShownAttempt) =>
    status === "failed" && (
      <ButtonLink size="sm" href={`${pages.workflow(workflowId ?? run.workflowId)}#step-${stepNumber}`}>
        Open this step
      </ButtonLink>
    );
  return (
    <div className={clsx("grid items-start gap-6", steps.length > 0 && "xl:grid-cols-[24rem_minmax(0,1fr)]")}>
      {steps.length > 0 && (
        <WorkflowGraph
          label="The run’s path"
          {...{ steps, titles, hrefs }}
          statuses={statusesOf(states, unreached)}
          selected={chosen.step}
          className="h-96 rounded-xl border xl:sticky xl:top-6 xl:h-136"
        />
      )}
      <div id="timeline" className="min-w-0">
        <Section
          title="Timeline"
          actions={
            <FilterBar>
              <SelectFilter
                name="step"
                label="Step"
                all="All steps"
                options={states.map(({ stepNumber }) => ({ value: `${stepNumber}`, label: nameOf(stepNumber) }))}
              />
              {iterations.length > 0 && (
                <SelectFilter
                  name="iteration"
                  label="Iteration"
                  all="All iterations"
                  options={iterations.map(({ path, hasFailure }) => ({
                    value: path,
                    label: capitalised(placeOf(path).join()) + (hasFailure ? ", failed" : ""),
                  }))}
                />
              )}
            </FilterBar>
          }
        >
          {timeline.attempts.length > 0 ? (
            <Timeline
              executionId={run.executionId}
              attempts={timeline.attempts}
              kindOf={(key) => titles[key] ?? key}
              actionsOf={steps.length > 0 ? toBuilder : undefined}
            />
          ) : (
            <Card>
              <NoMatches noun="steps" clear={here} />
            </Card>
          )}
          <Paging nextCursor={timeline.next?.toString() ?? null} />
          <Facts
            className="px-4 pt-1 empty:hidden"
            facts={{ "Simulated, so not proven": listOf(run.simulatedSteps), "Not reached": listOf(unreached) }}
          />
        </Section>
      </div>
    </div>
  );
}
