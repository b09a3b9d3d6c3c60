"use client";

import { useState } from "react";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { DialogActions, Sheet } from "@/app/_ui/dialog";
import { Checkbox, Fieldset } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { RefusalNotice } from "@/app/_ui/notice";
import { ListSkeleton } from "@/app/_ui/states";
import { useAct } from "@/app/_ui/use-act";
import type { ResultOf } from "@/lib/operations/catalogue";

type Listing = ResultOf<"list_integration_tools">;

/** Marks which of an MCP server's tools only read. */
export function ToolsSheet({ name, readTools }: { name: string; readTools: string[] }) {
  const [open, setOpen] = useState(false);
  const [pages, setPages] = useState<Listing[]>([]);
  const { run, pending, error } = useAct("list_integration_tools", {
    onDone: (page) => setPages((earlier) => [...earlier, page]),
    refresh: false,
  });
  const fetchPage = (cursor?: string) => run({ integration: name, cursor, limit: 200 });
  function toggle(opened: boolean) {
    setOpen(opened);
    if (!opened || pending) return;
    setPages([]);
    fetchPage();
  }

  const { nextCursor, failure } = pages.at(-1) ?? {};
  const listed = pages.flatMap(({ items }) => items);
  // A mark stays in sight, and can be taken off, even where the server does not list its tool.
  const unlisted = readTools.filter((marked) => !listed.some((tool) => tool.name === marked));
  const tools = [...listed, ...unlisted.map((name) => ({ name, description: "", claimsReadOnly: false }))];
  return (
    <Sheet
      trigger={
        <Button size="sm" aria-label={`Tools of ${name}`}>
          Tools
        </Button>
      }
      open={open}
      onOpenChange={toggle}
      title={`Tools of ${name}`}
      description="A tool that you mark really runs in preview. Every other is held back as a write."
    >
      <RefusalNotice error={error ?? (failure && { message: failure.message, hint: failure.hint ?? undefined })} />
      {pending && pages.length === 0 ? (
        <ListSkeleton />
      ) : (
        <ActForm
          name="set_integration"
          input={({ list }) => ({ name, readTools: list("readTools") })}
          success="Marks saved"
          onDone={() => setOpen(false)}
        >
          <Fieldset legend="Tools that only read">
            {tools.length === 0 && <p className="text-muted">There are no tools to show.</p>}
            {tools.map((tool) => (
              <Checkbox
                key={tool.name}
                name="readTools"
                value={tool.name}
                defaultChecked={readTools.includes(tool.name)}
                label={
                  <span className="flex flex-wrap items-center gap-x-2">
                    <span className="font-mono text-xs leading-5 wrap-anywhere">{tool.name}</span>
                    {tool.claimsReadOnly && <Badge>Says it only reads</Badge>}
                  </span>
                }
                hint={tool.description && <span className="line-clamp-2 wrap-anywhere">{tool.description}</span>}
              />
            ))}
          </Fieldset>
          {nextCursor && (
            <Button busy={pending} onClick={() => fetchPage(nextCursor)}>
              Show more
            </Button>
          )}
          <DialogActions>
            <Submit>Save marks</Submit>
          </DialogActions>
        </ActForm>
      )}
    </Sheet>
  );
}
