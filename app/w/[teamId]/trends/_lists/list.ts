import type { Column } from "@/app/_ui/table";
import type { Ranking } from "@/lib/insights/rows";
import type { load } from "@/lib/transports/web/dashboard";
import type { Scope } from "../scope";

export interface Wanted {
  cursor?: string;
  limit: number;
  /** Only the rankings of the worst tests take it. */
  owner?: string;
}

/** A ranking. Trends and a review show its top, and its own page shows all of it. */
export interface List<Item> {
  title: string;
  description: string;
  /** Said in place of a table with no rows. */
  none: string;
  /** Its table in the export, if it has one. */
  csv?: { table: string; by?: string };
  /** It is handed `load`, because browsers draw these lists too. */
  read(loader: typeof load, scope: Scope, wanted: Wanted): Promise<Ranking<Item>>;
  columns(scope: Scope): Column<NoInfer<Item>>[];
}

/** Infers the rows from `read`. */
export const defineList = <Item>(list: List<Item>) => list;
