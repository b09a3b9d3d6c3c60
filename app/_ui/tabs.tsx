"use client";

import { usePathname } from "next/navigation";
import { NavLink } from "./nav-link";

/** The one of these paths that holds the current page most closely. */
export function useCurrent(paths: string[]) {
  const here = `${usePathname()}/`;
  return paths.filter((path) => here.startsWith(`${path}/`)).sort((a, b) => b.length - a.length)[0];
}

export const TAB_LIST = "flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]";
export const TAB =
  "flex h-9 shrink-0 items-center border-b-2 border-transparent font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink aria-[current]:border-ink aria-[current]:text-ink";

export function TabLinks({ label, tabs }: { label: string; tabs: { href: string; label: string }[] }) {
  const pathOf = ({ href }: { href: string }) => href.replace(/\?.*/, "");
  const current = useCurrent(tabs.map(pathOf));
  return (
    <nav aria-label={label} className={`${TAB_LIST} flex-wrap gap-y-0`}>
      {tabs.map((tab) => (
        <NavLink
          key={tab.href}
          href={tab.href}
          aria-current={pathOf(tab) === current ? "page" : undefined}
          className={TAB}
        >
          {tab.label}
        </NavLink>
      ))}
    </nav>
  );
}
