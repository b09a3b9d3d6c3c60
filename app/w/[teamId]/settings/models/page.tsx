import { Sparkles } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { Notice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { AdminsOnly, EmptyState } from "@/app/_ui/states";
import { Table } from "@/app/_ui/table";
import { may } from "@/lib/access/permissions";
import { modelName, PROVIDER_DETAILS } from "@/lib/models/providers";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { UsedBy, WouldBreak } from "../_uses/used-by";
import { withUses } from "../_uses/uses";
import { ModelActions } from "./model-actions";
import { AddModel } from "./model-sheet";

export const metadata = { title: "Models" };

export default async function ModelsPage({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  if (!may(await seatIn(teamId), "administer")) return <AdminsOnly what="manage models" />;
  const { cursor } = readFilters({ cursor: modelName }, await searchParams);
  const { items, nextCursor } = await load("list_models", { teamId, cursor });
  const lacksDefault = !cursor && !nextCursor && items.length > 0 && !items.some(({ isDefault }) => isDefault);

  return (
    <Section
      title="Models"
      description="The models that AI steps call. They run for real in previews too."
      actions={<AddModel />}
    >
      {lacksDefault && (
        <Notice tone="warn" title="No model is the default">
          Steps that name no model fail until you choose one.
        </Notice>
      )}
      <Table
        label="Models"
        rows={await withUses(teamId, "model", items)}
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
