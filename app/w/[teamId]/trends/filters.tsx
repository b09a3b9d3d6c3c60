import { type ReactNode, Suspense } from "react";
import { FilterBar, PeriodFilter, SelectFilter } from "@/app/_ui/filters";
import { load } from "@/lib/transports/web/dashboard";
import { NAMELESS, type Scope } from "./scope";

const DIMENSIONS = [
  ["source", "source", "Source"],
  ["workflow", "workflowId", "Workflow"],
  ["suite", "suite", "Suite"],
  ["browser", "browser", "Browser"],
] as const;

const LINES = [
  { value: "false", label: "Main line" },
  { value: "true", label: "Work in progress" },
];

/** Offers what the period holds, and is left out where it holds none. */
async function Dimension({ scope, of: [by, name, label] }: { scope: Scope; of: (typeof DIMENSIONS)[number] }) {
  const { items } = await load("get_test_breakdown", { ...scope, [name]: undefined, by, limit: 200 });
  if (items.length === 0 && scope[name] === undefined) return null;
  const options = items
    .map((part) => ({ value: part.key || NAMELESS, label: part.name || "No name" }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return <SelectFilter name={name} label={label} all={`Any ${by}`} options={options} />;
}

interface Props {
  scope: Scope;
  ofOneTest?: boolean;
  ranges?: ReactNode;
  /** The page's own filters. */
  children?: ReactNode;
}

export function TrendFilters({ scope, ofOneTest, ranges, children }: Props) {
  return (
    <div className="print:hidden">
      <FilterBar others={["days", "table", "interval"]}>
        <div className="flex w-full flex-wrap items-center gap-2">
          {ranges}
          <PeriodFilter />
        </div>
        {children}
        <SelectFilter
          name="workInProgress"
          label="Line"
          all={ofOneTest ? "Any line" : "Main line"}
          options={ofOneTest ? LINES : LINES.slice(1)}
        />
        {/* Their choices take four queries, which the figures should not wait for. */}
        <Suspense>
          {!ofOneTest && DIMENSIONS.map((dimension) => <Dimension key={dimension[0]} scope={scope} of={dimension} />)}
        </Suspense>
      </FilterBar>
    </div>
  );
}
