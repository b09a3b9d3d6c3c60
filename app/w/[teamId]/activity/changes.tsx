import { capitalised, formatNumber } from "@/app/_ui/format";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { useAnswer } from "@/app/_ui/use-answer";
import { asText, shorten } from "@/app/_ui/values";
import { LEVEL_DETAILS, LEVELS } from "@/lib/access/levels";
import type { Json, JsonObject } from "@/lib/json";

/** What people know fields by, by their name in the API. */
export type Labels = Record<string, string>;

const PAGE = 200;

/** One that has been deleted keeps its ID. */
function WorkflowNames({ ids }: { ids: string[] }) {
  const here = ids.slice(0, PAGE);
  const { result, pending } = useAnswer("list_workflows", { workflowIds: here, limit: PAGE });
  if (pending) return "…";
  const names = new Map(result?.items.map(({ workflowId, name }) => [workflowId, name]));
  return (
    <>
      <div>{here.map((id) => names.get(id) ?? id).join("\n")}</div>
      {ids.length > PAGE && <WorkflowNames ids={ids.slice(PAGE)} />}
    </>
  );
}

function valueOf(field: string, value: Json | undefined) {
  if (field === "workflowIds" && value === null) return "All workflows";
  if (field === "workflowIds" && Array.isArray(value))
    return value.length > 0 ? <WorkflowNames ids={value.map(asText)} /> : "None";
  if (value === undefined || value === null) return field === "expiresAt" ? "Never" : "None";
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (typeof value === "number") return formatNumber(value);
  const text = asText(value);
  if (field.endsWith("At") && Date.parse(text)) return <Time value={text} style="full" />;
  const level = /level$/i.test(field) && LEVELS.find((known) => known === value);
  return level ? LEVEL_DETAILS[level].label : shorten(text);
}

const wordsOf = (field: string) => capitalised(field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));

export function Changes({ before, after, labels }: Record<"before" | "after", JsonObject | null> & { labels: Labels }) {
  const fields = Object.keys({ ...before, ...after });
  if (fields.length === 0) return null;
  const sides = Object.entries({ Before: before, After: after }).filter(([, side]) => side);
  return (
    <Table
      label="Before and after"
      rows={fields}
      rowKey={(field) => field}
      columns={[
        {
          header: "Field",
          className: "text-muted",
          cell: (field) => (Object.hasOwn(labels, field) ? labels[field] : wordsOf(field)),
        },
        ...sides.map(([header, side]) => ({
          header,
          className: "whitespace-pre-wrap wrap-anywhere",
          cell: (field: string) => valueOf(field, side?.[field]),
        })),
      ]}
    />
  );
}
