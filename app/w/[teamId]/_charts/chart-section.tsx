"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Section } from "@/app/_ui/page";
import { withQuery } from "@/app/_ui/query";
import { Segmented } from "@/app/_ui/segmented";
import { Drawing } from "./drawing";
import type { Plot } from "./plot";
import { PlotTable } from "./plot-table";

interface Props {
  /** `?table=NAME` shows this chart as a table. */
  name: string;
  plot: Plot;
  description?: ReactNode;
  actions?: ReactNode;
  /** Goes between the heading and the chart. */
  children?: ReactNode;
}

export function ChartSection({ name, plot, description, actions, children }: Props) {
  const path = usePathname();
  const query = Object.fromEntries(useSearchParams());
  const asTable = query.table === name;
  const views = [
    { label: "Chart", current: !asTable, href: withQuery(path, { ...query, table: null }) },
    { label: "Table", current: asTable, href: withQuery(path, { ...query, table: name }) },
  ];
  return (
    <Section
      title={plot.label}
      description={description}
      actions={
        <div className="flex flex-wrap items-center gap-2 print:hidden">
          {actions}
          <Segmented label={`View of ${plot.label}`} options={views} />
        </div>
      }
    >
      {children}
      {asTable ? <PlotTable plot={plot} /> : <Drawing plot={plot} />}
    </Section>
  );
}
