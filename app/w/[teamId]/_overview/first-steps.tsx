import { CircleCheck } from "lucide-react";
import { SampleButton } from "@/app/_account/buttons";
import { AutoRefresh } from "@/app/_ui/auto-refresh";
import { ButtonLink } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/code";
import { Card, PageHeader } from "@/app/_ui/page";
import { may } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";

const ask = (text: string) => <CodeBlock label="Ask your client" text={text} />;

/** The Overview until the first run. */
export async function FirstSteps({ seat }: { seat: Seat }) {
  const teamId = seat.workspace.id;
  const [connections, workflows] = await Promise.all([
    load("list_connections", { teamId, limit: 1 }),
    load("list_workflows", { teamId, limit: 1 }),
  ]);
  const [workflow] = workflows.items;
  const steps = [
    {
      title: "Connect a client",
      text: "Give Claude Code, Cursor or VS Code a connection. You choose what it may do.",
      done: connections.items.length > 0,
      how: (
        <ButtonLink variant="primary" href={pagesOf(teamId).accountMcp}>
          Connect a client
        </ButtonLink>
      ),
    },
    {
      title: "Add a workflow",
      text: "Your client writes it, and Greenroom checks it. It stays a draft.",
      done: workflow !== undefined,
      how: ask(
        "In Greenroom, create a workflow that takes an order from a webhook and posts it to https://example.com/orders if its total is over 100.",
      ),
    },
    {
      title: "Run a preview",
      text: "A preview writes nothing and spends no credits. It shows each step, and what would be written.",
      done: false,
      how: ask(
        `In Greenroom, preview the workflow “${workflow?.name}” with sample data, and tell me what it would write.`,
      ),
    },
  ];
  const next = may(seat, "connect") ? steps.find(({ done }) => !done) : undefined;
  return (
    <div className="mx-auto max-w-2xl space-y-6 lg:pt-10">
      <PageHeader
        title="Welcome to Greenroom"
        description={
          next
            ? "Three steps to a first test, with nothing written for real."
            : "Nothing has run here yet. Results will show once a member has taken these steps."
        }
      />
      <Card>
        <ol aria-label="First steps" className="divide-y">
          {steps.map((step, index) => (
            <li key={step.title} aria-current={step === next ? "step" : undefined} className="flex gap-3.5 p-5">
              {step.done ? (
                <CircleCheck role="img" aria-label="Done" className="size-6 shrink-0 text-good" strokeWidth={1.75} />
              ) : (
                <span
                  className={`grid size-6 shrink-0 place-items-center rounded-full text-xs font-medium ${step === next ? "bg-ink text-surface" : "border border-edge text-muted"}`}
                >
                  {index + 1}
                </span>
              )}
              <div className="min-w-0 flex-1 pt-0.5">
                <h2 className="font-semibold">{step.title}</h2>
                <p className="mt-0.5 text-muted">{step.text}</p>
                {step === next && <div className="mt-3">{step.how}</div>}
              </div>
            </li>
          ))}
        </ol>
      </Card>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="text-muted">Or look around first, at working workflows and 90 days of sample results.</p>
        <SampleButton />
      </div>
      <AutoRefresh seconds={3} />
    </div>
  );
}
