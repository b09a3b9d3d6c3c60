"use client";

import { Plus } from "lucide-react";
import Link from "next/link";
import { Button } from "@/app/_ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/app/_ui/menu";
import { withQuery } from "@/app/_ui/query";
import { pagesOf } from "@/lib/links";
import { EDITED_HERE, TYPE_NAMES } from "../_parts/case-types";

export function AddCase({ teamId }: { teamId: string }) {
  const pages = pagesOf(teamId);
  const item = (label: string, href: string) => (
    <MenuItem key={label} asChild>
      <Link href={href} prefetch={false}>
        {label}
      </Link>
    </MenuItem>
  );
  const trigger = (
    <Button variant="primary">
      <Plus />
      Add case
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      {EDITED_HERE.map((type) => item(TYPE_NAMES[type], withQuery(pages.testCase("new"), { type })))}
      <MenuSeparator />
      {item("In a workflow…", pages.workflows)}
      {item("In a form…", pages.forms)}
    </Menu>
  );
}
