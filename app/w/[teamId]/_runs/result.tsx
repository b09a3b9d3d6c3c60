import { JsonView } from "@/app/_ui/code";
import { Section } from "@/app/_ui/page";
import type { RunResult } from "./findings";

export function Result({ run: { output, webhookResponse } }: { run: RunResult }) {
  if (output === null && !webhookResponse) return null;
  return (
    <Section title="Result">
      <div className="@container">
        <div className="grid gap-3 @2xl:auto-cols-fr @2xl:grid-flow-col">
          {output !== null && <JsonView label="The run’s output" value={output} />}
          {webhookResponse && (
            <JsonView label={`Webhook response, status ${webhookResponse.status}`} value={webhookResponse.body} />
          )}
        </div>
      </div>
    </Section>
  );
}
