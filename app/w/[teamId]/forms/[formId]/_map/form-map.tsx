"use client";

import { useMemo, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { formatNumber } from "@/app/_ui/format";
import { RefusalNotice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import { Stat, Stats } from "@/app/_ui/stat";
import { ListSkeleton } from "@/app/_ui/states";
import { useAnswer } from "@/app/_ui/use-answer";
import { coverageOf, goalOf } from "@/lib/journeys/explore/coverage";
import type { Finding } from "@/lib/journeys/explore/findings";
import { exploredName, samenessOf } from "@/lib/journeys/scenarios/words";
import { LIMITS } from "@/lib/limits";
import { Graph } from "../../../_graph/graph";
import type { SavedForm } from "../saved-form";
import { useForm } from "../use-form";
import { Cases, type FormCase, listedCase } from "./cases";
import { drawForm } from "./drawing";
import { FINDINGS, Findings } from "./findings";
import { Suggestions } from "./suggestions";
import { type Listed, useRoutes } from "./use-routes";

const ANY_DAY = { anyDay: true };

export function FormMap({ saved, cases }: { saved: SavedForm; cases: FormCase[] }) {
  const form = useForm(saved);
  // Asked for once the map is drawn, because a large form takes seconds, and not again when the page refreshes.
  const { result: explored, error } = useAnswer("explore_form", { formId: saved.formId, limit: LIMITS.casesPerForm });
  const [chosen, choose] = useState<string>();
  const [pageId, setPageId] = useState<string>();
  const map = useRef<HTMLDivElement>(null);

  const own = useMemo(() => cases.map(listedCase), [cases]);
  const found = useMemo(
    (): Listed[] =>
      explored?.scenarios.map((one) => ({ key: one.id, name: exploredName(form, one), scenario: one })) ?? [],
    [form, explored],
  );
  const suggested = useMemo(() => {
    const known = new Set(own.map(({ scenario }) => samenessOf(scenario, ANY_DAY)));
    return found.filter(({ scenario }) => !known.has(samenessOf(scenario, ANY_DAY)));
  }, [own, found]);

  const ownRoutes = useRoutes(form, own);
  const foundRoutes = useRoutes(form, found);
  const covered = useMemo(
    () => new Set([...(ownRoutes?.values() ?? [])].flatMap(({ goals }) => [...goals])),
    [ownRoutes],
  );
  const shown = [...own, ...found].find(({ key }) => key === chosen);
  const route = shown && (ownRoutes?.get(shown.key) ?? foundRoutes?.get(shown.key));

  const drawn = useMemo(() => {
    const met = route?.goals ?? (covered.size > 0 ? covered : undefined);
    return drawForm(form, met, ({ id }) => {
      const place = route?.pageIds.indexOf(id);
      if (place !== undefined)
        return place < 0
          ? { label: "Not shown", tone: "neutral", dimmed: true }
          : { label: `Page ${place + 1}`, tone: "good" };
      const finding = explored?.findings.find((one) => one.pageId === id);
      if (finding) return { label: FINDINGS[finding.code], tone: "warn" };
      if (met?.has(goalOf({ type: "shown", pageId: id }))) return { label: "Covered", tone: "good" };
      return met && { label: "Not covered", tone: "neutral", dimmed: true };
    });
  }, [form, route, covered, explored]);

  function draw(key: string | undefined) {
    choose(key);
    map.current?.scrollIntoView({ block: "nearest" });
  }
  function show({ pageId: id, scenarioId }: Finding) {
    draw(scenarioId);
    setPageId(id ?? undefined);
  }

  const coverage = coverageOf(form, covered);
  const passed = cases.filter((one) => one.status === "passed" && !one.workflowChanged && !one.caseChanged).length;
  return (
    <>
      <Stats>
        {(["pages", "routes"] as const).map((what) => {
          const [label, { covered: value, total }] = [
            what === "pages" ? "Pages covered" : "Routes covered",
            coverage[what],
          ];
          return (
            <Stat key={what} label={label} value={ownRoutes ? formatNumber(value) : "…"} of={formatNumber(total)}>
              By the test cases
            </Stat>
          );
        })}
        <Stat label="Cases passed" value={formatNumber(passed)} of={formatNumber(cases.length)}>
          On revision {saved.revision}
        </Stat>
        <Stat label="Findings" value={explored ? formatNumber(explored.findingCount) : "…"}>
          {explored ? (explored.exhaustive ? "The search was exhaustive" : "There may be more") : !error && "Exploring"}
        </Stat>
      </Stats>
      <div className="grid gap-6 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <Section
          title={shown?.name ?? "Pages"}
          actions={
            shown && (
              <Button size="sm" onClick={() => choose(undefined)}>
                Show coverage
              </Button>
            )
          }
        >
          <div ref={map}>
            <Graph
              label="Map of the pages"
              {...drawn}
              selectedId={pageId}
              className="h-112 rounded-xl border lg:h-144"
            />
          </div>
        </Section>
        <div className="min-w-0 space-y-6">
          <Cases saved={saved} cases={cases} chosen={chosen} choose={draw} />
          <RefusalNotice error={error} />
          {!explored && !error && <ListSkeleton rows={2} />}
          <Suggestions saved={saved} listed={suggested} chosen={chosen} choose={draw} />
        </div>
      </div>
      <Findings findings={explored?.findings ?? []} show={show} />
    </>
  );
}
