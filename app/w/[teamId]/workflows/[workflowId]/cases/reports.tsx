"use client";

import { Download } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Menu, MenuItem, MenuLabel } from "@/app/_ui/menu";
import { useWorkspace } from "@/app/_ui/workspace";
import { pagesOf } from "@/lib/links";

const FORMATS = [
  ["html", "HTML"],
  ["junit", "JUnit XML"],
  ["csv", "CSV"],
] as const;

export function Reports({ workflowId }: { workflowId: string }) {
  const { teamId = "" } = useWorkspace();
  const trigger = (
    <Button>
      <Download />
      Report
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuLabel>Download the latest results</MenuLabel>
      {FORMATS.map(([format, label]) => (
        <MenuItem key={format} asChild>
          <a href={pagesOf(teamId).workflowReport(workflowId, format)} download>
            {label}
          </a>
        </MenuItem>
      ))}
    </Menu>
  );
}
