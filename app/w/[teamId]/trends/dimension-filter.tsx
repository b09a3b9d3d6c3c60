"use client";

import { PickFilter } from "@/app/_ui/pick-filter";
import { capitalised } from "@/app/_ui/format";
import type { Dimension } from "@/lib/insights/breakdown";
import { filterOf, NAMELESS, type Scope } from "./scope";

const NO_NAME = "No name";

/** Offers what the period holds, most failures first. */
export function DimensionFilter({ scope, by, chosen }: { scope: Scope; by: Dimension; chosen?: string }) {
  const name = filterOf(by);
  return (
    <PickFilter
      name={name}
      label={capitalised(by)}
      all={`Any ${by}`}
      chosen={chosen === "" ? NO_NAME : chosen}
      operation="get_test_breakdown"
      input={(search) => ({ ...scope, [name]: undefined, by, search, limit: 50 })}
      optionsIn={({ items, nextCursor }) => ({
        options: items.map((part) => ({ value: part.key || NAMELESS, label: part.name || NO_NAME })),
        hasMore: nextCursor !== null,
      })}
    />
  );
}
