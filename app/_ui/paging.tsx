"use client";

import { ChevronRight, ChevronsLeft } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import { ButtonLink } from "./button";
import { withQuery } from "./query";

type Props = { nextCursor: string | null; param?: string; label?: string };

/** Pages by `?cursor=`, keeping the filters. The browser's Back goes to the page before. */
export function Paging({ nextCursor, param = "cursor", label = "Pages" }: Props) {
  const path = usePathname();
  const query = Object.fromEntries(useSearchParams());
  if (!nextCursor && !query[param]) return null;
  return (
    <nav aria-label={label} className="flex justify-end gap-2">
      {query[param] && (
        <ButtonLink href={withQuery(path, { ...query, [param]: null })}>
          <ChevronsLeft />
          First page
        </ButtonLink>
      )}
      {nextCursor && (
        <ButtonLink href={withQuery(path, { ...query, [param]: nextCursor })}>
          Next page
          <ChevronRight />
        </ButtonLink>
      )}
    </nav>
  );
}
