"use client";

import { Command } from "cmdk";
import { Search, Workflow } from "lucide-react";
import { useState } from "react";
import { MENU_ITEM } from "@/app/_ui/menu";
import { useLeave } from "@/app/_ui/unsaved";
import { useWorkflowSearch } from "@/app/_ui/use-workflow-search";
import { pagesOf } from "@/lib/links";
import { AREA_TITLES } from "./areas";
import type { Place } from "./navigation";

export function Palette({ teamId, places, close }: { teamId: string; places: Place[]; close(): void }) {
  const leave = useLeave();
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState("");
  const search = typed.trim().toLowerCase();
  const workflows = useWorkflowSearch(search).result?.items ?? [];
  const matches = [
    ...places.map((place) => ({ ...place, group: place.area === "main" ? "" : AREA_TITLES[place.area] })),
    ...workflows.map(({ workflowId, name }) => ({
      label: name,
      href: pagesOf(teamId).workflow(workflowId),
      icon: <Workflow />,
      group: "Workflow",
    })),
  ].filter(({ label, group }) => `${group} ${label}`.toLowerCase().includes(search));
  const selected = matches.find(({ href }) => href === chosen) ?? matches[0];

  function go(href: string) {
    close();
    leave(href);
  }
  return (
    <Command
      label="Search pages and workflows"
      shouldFilter={false}
      loop
      value={selected?.href}
      onValueChange={setChosen}
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="size-4 text-muted" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          placeholder="Search pages and workflows"
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
        />
      </div>
      <Command.List className="max-h-[min(24rem,60vh)] scroll-py-2 overflow-y-auto p-2">
        <Command.Empty className="py-8 text-center text-muted">Nothing matches.</Command.Empty>
        {matches.map(({ href, icon, label, group }) => (
          <Command.Item
            key={href}
            value={href}
            onSelect={() => go(href)}
            className={`${MENU_ITEM} aria-selected:bg-hover`}
          >
            {icon}
            <span className="flex-1 truncate">{label}</span>
            <span className="text-xs text-muted">{group}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
