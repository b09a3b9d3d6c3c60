import { capitalised, formatNumber } from "@/app/_ui/format";
import { Table } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import { asText, shorten } from "@/app/_ui/values";
import { LEVEL_DETAILS, LEVELS } from "@/lib/access/levels";
import type { Json, JsonObject } from "@/lib/json";

/** What people know things by: fields by their name in the API, and workflows by their ID. */
export type Names = Record<string, string>;

function valueOf(field: string, value: Json | undefined, names: Names) {
  if (field === "workflowIds" && value === null) return "All workflows";
  if (field === "workflowIds" && Array.isArray(value))
    return value.map((id) => names[asText(id)] ?? asText(id)).join("\n") || "None";
  if (value === undefined || value === null) return field === "expiresAt" ? "Never" : "None";
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (typeof value === "number") return formatNumber(value);
  const text = asText(value);
  if (field.endsWith("At") && Date.parse(text)) return <Time value={text} style="full" />;
  const level = /level$/i.test(field) && LEVELS.find((known) => known === value);
  return level ? LEVEL_DETAILS[level].label : shorten(text);
}

const wordsOf = (field: string) => capitalised(field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));

export function Changes({ before, after, names }: Record<"before" | "after", JsonObject | null> & { names: Names }) {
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
          cell: (field) => (Object.hasOwn(names, field) ? names[field] : wordsOf(field)),
        },
        ...sides.map(([header, side]) => ({
          header,
          className: "whitespace-pre-wrap wrap-anywhere",
          cell: (field: string) => valueOf(field, side?.[field], names),
        })),
      ]}
    />
  );
}
