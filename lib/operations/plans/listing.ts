// Numbered pages, sorting and search, as the plan tools take them.
import { and, asc, desc, type SQL, sql, type SQLWrapper } from "drizzle-orm";
import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { leading, responseBudget } from "../budget";
import { holding } from "../paging";

export const numberedPage = {
  page: z.int().min(0).max(1_000_000).default(0).describe("From 0."),
  size: z.int().min(1).max(1000).default(20),
};
type Page = { page: number; size: number };

export const numberedOutput = <Item extends z.ZodType>(item: Item) =>
  z.object({
    items: z.array(item),
    page: z.number(),
    size: z.number(),
    totalCount: z.number().describe("Of all pages."),
    totalPages: z.number(),
    omitted: z
      .number()
      .describe("Items at this page's end that did not fit the response budget. Ask for a smaller size."),
  });

export function numbered<Item>(caller: Caller, { page, size }: Page, totalCount: number, rows: Item[], reserved = 0) {
  const items = rows.slice(0, Math.max(1, leading(rows, responseBudget(caller) - 300 - reserved).length));
  return {
    items,
    page,
    size,
    totalCount,
    totalPages: Math.ceil(totalCount / size),
    omitted: rows.length - items.length,
  };
}

export const offsetOf = ({ page, size }: Page) => page * size;

const squashed = (name: string) => name.toLowerCase().replaceAll("_", "");

function fieldIn<Value>(known: Record<string, Value>, name: string) {
  return Object.entries(known).find(([field]) => squashed(field) === squashed(name))?.[1];
}

/** For a text column: the whole of it, with * for any text, in any case. */
export const isLike = (column: SQLWrapper) => (pattern: string) =>
  sql`${column} ilike ${pattern.replace(/[\\%_]/g, "\\$&").replaceAll("*", "%")}`;

interface Listed {
  sorts: Record<string, SQLWrapper> & { id: SQLWrapper };
  filters: Record<string, (value: string) => SQL>;
  /** What plain words are looked for in. */
  text: SQL;
}

/** The arguments of a list, and the query parts that they come to. */
export function listing({ sorts, filters, text }: Listed) {
  const [sortNames, filterNames] = [Object.keys(sorts).join(", "), Object.keys(filters).join(", ")];

  function orderBy(sort = "id,desc") {
    const [, minus, name = "", direction = ""] =
      /^(-?)(\w+)(?:[\s,:]+(asc|desc))?$/i.exec(sort.trim() || "id,desc") ?? [];
    const column = fieldIn(sorts, name);
    if (!column)
      throw new Refusal(
        "INVALID_INPUT",
        `sort: Expected one of ${sortNames}, then ",asc" or ",desc".`,
        'For example "name,asc".',
      );
    const order = minus || direction.toLowerCase() === "desc" ? desc : asc;
    return [order(column), order(sorts.id)];
  }

  function where(query = "") {
    const terms = query.split(",").flatMap((term) => {
      const [, name = "", value = ""] = /^\s*(\w+):(.+)$/s.exec(term) ?? [];
      const filter = fieldIn(filters, name);
      if (filter) return [filter(value.trim())];
      return (term.match(/\S+/g) ?? []).map((word) => holding(text, word));
    });
    return and(...terms);
  }

  const input = {
    ...numberedPage,
    sort: z.string().max(100).optional().describe(`One of ${sortNames}, then ",asc" or ",desc". Default: "id,desc".`),
    query: z
      .string()
      .max(200)
      .optional()
      .describe(
        `Words to search for, or filters such as name:Check*, with commas between them. Filters: ${filterNames}.`,
      ),
  };
  return { input, orderBy, where };
}

/** What suites, plans and versions can all be sorted, filtered and searched by. */
export const byName = (table: Record<"id" | "name" | "description" | "createdAt" | "updatedAt", SQLWrapper>) => ({
  sorts: { id: table.id, name: sql`lower(${table.name})`, createdAt: table.createdAt, updatedAt: table.updatedAt },
  filters: { id: isLike(sql`${table.id}::text`), name: isLike(table.name) },
  text: sql`${table.name} || ' ' || ${table.description}`,
});
