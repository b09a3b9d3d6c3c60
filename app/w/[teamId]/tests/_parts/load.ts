// What several of these pages read.
import { notFound } from "next/navigation";
import { z } from "zod";
import { loadAll } from "@/app/_ui/all-pages";
import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import type { ResultOf } from "@/lib/operations/catalogue";
import { load, seatIn } from "@/lib/transports/web/dashboard";

export type Suite = ResultOf<"get_test_suites">["items"][number] & { depth: number };
export type NoteSummary = ResultOf<"list_test_notes">["items"][number];

export const wholeNumber = z.coerce.number().pipe(z.int32().min(1));

export const idIn = (segment: string) => wholeNumber.safeParse(segment).data ?? notFound();

/** The workspace, and the filters that every list here has. `cursor` is the number of a page. */
export async function openList<Shape extends Record<string, z.ZodType>>(props: WorkspacePage, more: Shape) {
  const [{ teamId }, inUrl] = [await props.params, await props.searchParams];
  const shared = { query: z.string().trim().min(1).max(120), version: wholeNumber, cursor: wholeNumber };
  return { teamId, seat: await seatIn(teamId), ...readFilters(shared, inUrl), filters: readFilters(more, inUrl) };
}

export const nextPage = ({ page, totalPages }: { page: number; totalPages: number }) =>
  page + 1 < totalPages ? String(page + 1) : null;

export async function loadVersions(teamId: string, wanted = 1) {
  const { items: versions } = await load("get_workspace_versions", { teamId, size: 1000 });
  return { versions, current: versions.find(({ id }) => id === wanted) ?? notFound() };
}

export async function findSuites(teamId: string, versionId: number, query?: string) {
  const input = { teamId, workspace_version_id: versionId, query, sort: "name,asc", size: 1000 };
  const { items, totalPages } = await load("get_test_suites", input);
  for (let page = 1; page < totalPages; page++)
    items.push(...(await load("get_test_suites", { ...input, page })).items);
  return items;
}

/** Each suite, followed by those nested in it. */
export async function loadSuiteTree(teamId: string, versionId: number) {
  const suites = await findSuites(teamId, versionId);
  const children = new Map<number, typeof suites>();
  for (const suite of suites) children.set(suite.parentId, [...(children.get(suite.parentId) ?? []), suite]);
  const under = (parentId: number, depth: number): Suite[] =>
    (children.get(parentId) ?? []).flatMap((suite) => [{ ...suite, depth }, ...under(suite.id, depth + 1)]);
  return under(0, 0);
}

export const loadNotes = (teamId: string) => loadAll((page) => load("list_test_notes", { teamId, ...page }));
