"use client";

import { optionsOfPage, PickFilter } from "@/app/_ui/pick-filter";
import { useWorkflow } from "../_header/current";

/** One end of the comparison. */
export function RevisionFilter({
  revision,
  ...filter
}: {
  name: "from" | "to";
  label: string;
  all: string;
  revision?: number;
}) {
  const { workflowId } = useWorkflow().workflow;
  const nameOf = (number: number, label?: string | null) =>
    `${filter.label} revision ${number}${label ? `: ${label}` : ""}`;
  return (
    <PickFilter
      {...filter}
      chosen={revision ? nameOf(revision) : undefined}
      operation="list_revisions"
      input={(search) => ({ workflowId, search: search.replace(/^.*revision (?=\d+$)/i, "") })}
      optionsIn={(page) =>
        optionsOfPage(page, (one) => ({ value: `${one.revision}`, label: nameOf(one.revision, one.label) }))
      }
    />
  );
}
