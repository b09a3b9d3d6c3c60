"use client";

import { Check, ChevronsUpDown, LogOut, Monitor, Moon, Plus, Sun } from "lucide-react";
import Link from "next/link";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { Menu, MENU_ITEM, MenuItem, MenuLabel, MenuSeparator } from "@/app/_ui/menu";
import { signOutHere } from "@/app/sign-in/actions";
import { pagesOf } from "@/lib/links";

const TRIGGER = "flex h-9 w-full items-center gap-2 rounded-md px-1.5 text-left font-medium hover:bg-hover";
const INITIAL = "grid size-6 shrink-0 place-items-center text-xs font-semibold uppercase";

export interface NamedWorkspace {
  id: string;
  name: string;
}

export function WorkspaceSwitcher({ current, all }: { current: NamedWorkspace; all: NamedWorkspace[] }) {
  const trigger = (
    <button className={TRIGGER}>
      <span aria-hidden className={`${INITIAL} rounded-md bg-accent text-surface`}>
        {[...current.name][0]}
      </span>
      <span className="sr-only">Workspace:</span>
      <span className="flex-1 truncate">{current.name}</span>
      <ChevronsUpDown className="size-3.5 shrink-0 text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuLabel>Workspaces</MenuLabel>
      {all.map(({ id, name }) => (
        <MenuItem key={id} asChild>
          <Link href={pagesOf(id).overview} aria-current={id === current.id}>
            <span className="flex-1 truncate">{name}</span>
            {id === current.id && <Check />}
          </Link>
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem asChild>
        <Link href="/new-workspace">
          <Plus />
          New workspace
        </Link>
      </MenuItem>
    </Menu>
  );
}

const THEMES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
];

function applyTheme(theme: string) {
  document.documentElement.dataset.theme = theme;
  document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`;
}

/** Only rendered once the menu is open, so it can read the document. */
function ThemeChoices() {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme);
  function choose(chosen: string) {
    applyTheme(chosen);
    setTheme(chosen);
  }
  return (
    <DropdownMenu.RadioGroup aria-label="Theme" value={theme} onValueChange={choose}>
      {THEMES.map(({ value, label, icon: Icon }) => (
        <DropdownMenu.RadioItem key={value} value={value} className={MENU_ITEM}>
          <Icon />
          <span className="flex-1">{label}</span>
          {value === theme && <Check />}
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function UserMenu({ user, role }: { user: { name: string; email: string }; role: string }) {
  const trigger = (
    <button className={TRIGGER}>
      <span aria-hidden className={`${INITIAL} rounded-full border border-edge bg-raised`}>
        {[...user.name][0]}
      </span>
      <span className="flex-1 truncate">{user.name}</span>
      <span className="text-xs font-normal text-muted capitalize">{role}</span>
    </button>
  );
  return (
    <Menu trigger={trigger} side="top">
      <MenuLabel>{user.email}</MenuLabel>
      <MenuSeparator />
      <ThemeChoices />
      <MenuSeparator />
      <MenuItem onSelect={() => void signOutHere()}>
        <LogOut />
        Sign out
      </MenuItem>
    </Menu>
  );
}
