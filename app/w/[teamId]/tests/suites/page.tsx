import { CornerDownRight, FolderTree, Plus } from "lucide-react";
import Link from "next/link";
import { z } from "zod";
import { Badge } from "@/app/_ui/badge";
import { ButtonLink } from "@/app/_ui/button";
import { Delete } from "@/app/_ui/delete";
import { FilterBar, SearchFilter, SelectFilter } from "@/app/_ui/filters";
import { count } from "@/app/_ui/format";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { withQuery } from "@/app/_ui/query";
import { EmptyState, NoMatches } from "@/app/_ui/states";
import { RowLink, Table } from "@/app/_ui/table";
import { UrlSheet } from "@/app/_ui/url-sheet";
import { may } from "@/lib/access/permissions";
import { pagesOf } from "@/lib/links";
import { load } from "@/lib/transports/web/dashboard";
import { TYPE_NAMES } from "../_parts/case-types";
import { TestsHeader } from "../_parts/header";
import { findSuites, loadSuiteTree, loadVersions, openList, type Suite, wholeNumber } from "../_parts/load";
import { VersionSwitcher } from "../_parts/version-switcher";
import { SuiteForm } from "./suite-form";

export const metadata = { title: "Suites" };

/** Those that match, with the suites that they are nested in. */
function branchesTo(tree: Suite[], matches: (suite: Suite) => boolean) {
  const needed = new Set<number>();
  for (const suite of tree.toReversed())
    if (needed.has(suite.id) || matches(suite)) needed.add(suite.id).add(suite.parentId);
  return tree.filter(({ id }) => needed.has(id));
}

export default async function SuitesPage(props: WorkspacePage) {
  const shape = { tag: z.string(), suite: z.literal("new").or(wholeNumber) };
  const { teamId, seat, query, version, filters } = await openList(props, shape);
  const { tag, suite: opened } = filters;
  const [pages, mayEdit, versions] = [pagesOf(teamId), may(seat, "edit"), await loadVersions(teamId, version)];
  const versionId = versions.current.id;
  const tree = await loadSuiteTree(teamId, versionId);
  const found = query ? new Set((await findSuites(teamId, versionId, query)).map(({ id }) => id)) : undefined;
  const rows = branchesTo(tree, ({ id, tags }) => (found?.has(id) ?? true) && (!tag || tags.includes(tag)));
  const allTags = [...new Set(tree.flatMap(({ tags }) => tags))].sort();
  const here = (suite?: number | "new") => withQuery(pages.testSuites, { version, query, tag, suite });
  const isListed = typeof opened === "number" && tree.some(({ id }) => id === opened);
  const suite = isListed ? await load("get_test_suite", { teamId, suiteId: opened }) : undefined;
  const actions = (
    <>
      <VersionSwitcher {...versions} mayEdit={mayEdit} />
      {mayEdit && (
        <ButtonLink variant="primary" href={here("new")} scroll={false} prefetch={false}>
          <Plus />
          Add suite
        </ButtonLink>
      )}
    </>
  );
  return (
    <>
      <TestsHeader {...{ teamId, version, actions }} />
      {tree.length > 0 && (
        <FilterBar scope="version" others={["suite"]}>
          <SearchFilter name="query" label="Search suites" />
          <SelectFilter
            name="tag"
            label="Tag"
            all="Any tag"
            options={allTags.map((value) => ({ value, label: value }))}
          />
        </FilterBar>
      )}
      <Table
        label="Suites"
        rows={rows}
        rowKey={({ id }) => id}
        terse
        empty={
          tree.length > 0 ? (
            <NoMatches noun="suites" clear={withQuery(pages.testSuites, { version })} />
          ) : (
            <EmptyState icon={FolderTree} title="No suites yet">
              A suite gathers cases of one type, and may hold other suites. Plans run suites.
            </EmptyState>
          )
        }
        columns={[
          {
            header: "Suite",
            cell: ({ id, name, depth, parentId, tags }) => (
              <div
                className="flex flex-wrap items-center gap-1.5"
                style={{ marginLeft: `${Math.max(0, depth - 1) * 1.375}rem` }}
              >
                {depth > 0 && <CornerDownRight className="size-4 text-muted" />}
                <RowLink href={here(id)} scroll={false} className="mr-1">
                  {name}
                </RowLink>
                {depth > 0 && <span className="sr-only">in {tree.find((one) => one.id === parentId)?.name}</span>}
                {tags.map((one) => (
                  <Badge key={one}>{one}</Badge>
                ))}
              </div>
            ),
          },
          { header: "Type", className: "whitespace-nowrap text-muted", cell: ({ testType }) => TYPE_NAMES[testType] },
          {
            header: "Cases",
            className: "whitespace-nowrap",
            cell: ({ id, caseCount }) => (
              <Link
                href={withQuery(pages.testCases, { suiteId: id })}
                prefetch={false}
                className="link relative inline-block py-1"
              >
                {count(caseCount, "case")}
              </Link>
            ),
          },
          {
            header: "Actions",
            unlabelled: true,
            align: "right",
            cell: ({ id, name }) =>
              may(seat, "operate") && (
                <Delete
                  operation="delete_test_suite"
                  input={{ suiteId: id }}
                  noun="suite"
                  name={name}
                  description="Its cases and their results stay."
                />
              ),
          },
        ]}
      />
      {(suite ?? (opened === "new" && mayEdit)) && (
        <UrlSheet key={opened} title={suite?.name ?? "Add a suite"} closeHref={here()} deliberate={mayEdit}>
          <SuiteForm {...{ suite, tree, versionId, mayEdit }} />
        </UrlSheet>
      )}
    </>
  );
}
