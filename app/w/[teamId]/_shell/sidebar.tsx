"use client";

import { CircleUser, Search, Settings } from "lucide-react";
import { NavLink } from "@/app/_ui/nav-link";
import { useCurrent } from "@/app/_ui/tabs";
import { AREA_TITLES } from "./areas";
import { type NamedWorkspace, UserMenu, WorkspaceSwitcher } from "./menus";
import type { Place } from "./navigation";

export interface SidebarProps {
  workspace: NamedWorkspace;
  workspaces: NamedWorkspace[];
  user: { name: string; email: string };
  role: string;
  places: Place[];
}

const ROW =
  "flex h-8 w-full items-center gap-2.5 rounded-md px-2.5 font-medium text-muted hover:bg-hover hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink [&>svg]:size-4";

const TABBED = [
  { area: "settings", icon: <Settings /> },
  { area: "account", icon: <CircleUser /> },
] as const;

export function Sidebar(props: SidebarProps & { onSearch(): void; onNavigate?(): void }) {
  const { workspace, workspaces, user, role, places, onSearch, onNavigate } = props;
  const currentHref = useCurrent(places.map(({ href }) => href));
  const current = places.find(({ href }) => href === currentHref);
  const row = ({ href, icon, label }: Place, isCurrent: boolean) => (
    <NavLink key={href} href={href} aria-current={isCurrent ? "page" : undefined} onClick={onNavigate} className={ROW}>
      {icon}
      {label}
    </NavLink>
  );
  return (
    <div className="flex h-full flex-col gap-3 overflow-y-auto p-3">
      <WorkspaceSwitcher current={workspace} all={workspaces} />
      <button
        className={`${ROW} shrink-0 border bg-surface font-normal`}
        onClick={onSearch}
        aria-keyshortcuts="Control+K Meta+K"
      >
        <Search />
        Search
        <kbd aria-hidden className="ml-auto font-sans text-xs max-lg:hidden">
          ⌘K
        </kbd>
      </button>
      <nav aria-label="Main" className="flex flex-1 flex-col justify-between gap-4">
        <div className="space-y-0.5">
          {places.filter(({ area }) => area === "main").map((place) => row(place, place === current))}
        </div>
        <div className="space-y-0.5">
          {TABBED.map(({ area, icon }) => {
            const first = places.find((place) => place.area === area);
            return first && row({ ...first, icon, label: AREA_TITLES[area] }, current?.area === area);
          })}
        </div>
      </nav>
      <div className="border-t pt-3">
        <UserMenu user={user} role={role} />
      </div>
    </div>
  );
}
