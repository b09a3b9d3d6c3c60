import { Sparkles } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { Notice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { PROVIDER_DETAILS } from "@/lib/models/providers";
import { load } from "@/lib/transports/web/dashboard";
import { UsedBy, WouldBreak } from "../_uses/used-by";
import { listWithUses } from "../_uses/uses";
import { ModelActions } from "./model-actions";
import { ModelSheet } from "./model-sheet";

export const metadata = { title: "Models" };

export default async function ModelsPage(props: WorkspacePage) {
  const list = await listWithUses(props, "model", (input) => load("list_models", input));
  if (!list) return <AdminsOnly what="manage models" />;
  const { teamId, rows, cursor, nextCursor } = list;
  const lacksDefault = !cursor && !nextCursor && rows.length > 0 && !rows.some(({ isDefault }) => isDefault);

  return (
    <Section
      title="Models"
      description="The models that AI steps call. They run for real in previews too."
      actions={<ModelSheet />}
    >
      {lacksDefault && (
        <Notice tone="warn" title="No model is the default">
          Steps that name no model fail until you choose one.
        </Notice>
      )}
      <Table
        label="Models"
        rows={rows}
        rowKey={({ name }) => name}
        empty={
          <EmptyState icon={Sparkles} title="No models yet">
            Add one from Anthropic, OpenAI or a compatible server such as Ollama, and AI steps can use it.
          </EmptyState>
        }
        columns={[
          {
            header: "Name",
            cell: ({ name, isDefault }) => (
              <span className="flex items-center gap-2 font-medium wrap-anywhere">
                {name}
                {isDefault && <Badge tone="info">Default</Badge>}
              </span>
            ),
          },
          {
            header: "Model ID",
            cell: ({ modelId }) => <span className="font-mono text-xs wrap-anywhere">{modelId}</span>,
          },
          {
            header: "Provider",
            cell: ({ provider, baseUrl }) => (
              <div>
                {PROVIDER_DETAILS[provider].label}
                {baseUrl !== PROVIDER_DETAILS[provider].baseUrl && (
                  <div className="text-xs wrap-anywhere text-muted">{baseUrl}</div>
                )}
              </div>
            ),
          },
          { header: "Used by", cell: ({ name, uses }) => <UsedBy teamId={teamId} name={name} uses={uses} /> },
          {
            header: "Actions",
            unlabelled: true,
            cell: ({ uses, ...model }) => (
              <ModelActions model={model} wouldBreak={<WouldBreak teamId={teamId} uses={uses} />} />
            ),
          },
        ]}
      />
      <Paging nextCursor={nextCursor} />
    </Section>
  );
}
