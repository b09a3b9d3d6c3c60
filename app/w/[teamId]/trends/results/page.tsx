import { z } from "zod";
import { SelectFilter } from "@/app/_ui/filters";
import { PageHeader } from "@/app/_ui/page";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { Paging } from "@/app/_ui/paging";
import { NoMatches } from "@/app/_ui/states";
import { TEST_OUTCOMES } from "@/lib/cases/outcomes";
import { pagesOf } from "@/lib/links";
import { load, seatIn } from "@/lib/transports/web/dashboard";
import { OUTCOMES } from "../_sections/plots";
import { CsvLink } from "../csv-link";
import { TrendFilters } from "../filters";
import { readScope } from "../read-scope";
import { formatPeriod, linksOf } from "../scope";
import { ResultsTable } from "./results-table";

export const metadata = { title: "Results" };

const key = z.string().regex(/^\d{1,19}$/);
const FILTERS = {
  outcome: z.enum([...TEST_OUTCOMES, "failures", "flaky"]),
  testId: key,
  causeId: key,
  cursor: z.string().regex(/^\d{1,14}-\d{1,18}$/),
};

const OPTIONS = [
  { value: "failures", label: "Did not pass" },
  { value: "flaky", label: "Flaky" },
  ...TEST_OUTCOMES.map((value) => ({ value, label: OUTCOMES[value].label })),
];

export default async function Results({ params, searchParams }: WorkspacePage) {
  const { teamId } = await params;
  const query = await searchParams;
  const scope = readScope(await seatIn(teamId), query);
  const { cursor, ...wanted } = readFilters(FILTERS, query);
  if (wanted.causeId) delete wanted.outcome;
  const { items, nextCursor } = await load("list_test_results", { ...scope, ...wanted, cursor });
  const of = wanted.testId ? " of one test" : wanted.causeId ? " with one cause" : "";
  return (
    <>
      <PageHeader
        back={{ href: linksOf(scope).trends(), label: "Trends" }}
        title={`Results${of}`}
        description={`${formatPeriod(scope)}, newest first.`}
        actions={<CsvLink scope={scope} of={{ table: "results", ...wanted }} />}
      />
      <div className="space-y-3">
        <TrendFilters scope={scope} ofOneTest={wanted.testId !== undefined}>
          {!wanted.causeId && <SelectFilter name="outcome" label="Outcome" all="Any outcome" options={OPTIONS} />}
        </TrendFilters>
        <ResultsTable
          scope={scope}
          results={items}
          empty={<NoMatches noun="results" clear={pagesOf(teamId).results} />}
        />
        <Paging nextCursor={nextCursor} />
      </div>
    </>
  );
}
