import { createContext, type ReactNode, use, useEffect, useMemo, useState } from "react";
import { toast } from "sonner";
import { focusNode } from "../../../_graph/focus";
import type { Outlet } from "../../../_graph/steps";
import { AddStep, type Adding } from "./add-step";
import { ConnectStep, whyNotLink } from "./connect-step";
import { useBuilder } from "./context";
import type { Draft } from "./draft/draft";
import { earlierSteps, removeStep, stepOf } from "./edits";

/** What the canvas, the toolbar, the panel and the keys all do. */
interface Commands {
  add(adding: Adding): void;
  /** Without `to`, it asks for the step. */
  connect(outlet: Outlet, to?: number): void;
  disconnect(outlet: Outlet, to: number): void;
  remove(stepNumber: number): void;
  step(way: "undo" | "redo"): void;
}

const Context = createContext<Commands | null>(null);

export function useCommands() {
  const commands = use(Context);
  if (!commands) throw new Error("useCommands is for the parts of the builder.");
  return commands;
}

/** After a dialog that is closing has given the focus back. */
export const focusStep = (stepNumber: number) =>
  focusNode(String(stepNumber), document, (look) => requestAnimationFrame(() => setTimeout(look)));

export function CommandsProvider({ draft, children }: { draft: Draft; children: ReactNode }) {
  const { apply, edit, select, stepTypes, readOnly } = useBuilder();
  const [adding, setAdding] = useState<Adding>();
  const [connecting, setConnecting] = useState<Outlet>();

  const commands = useMemo<Commands>(
    () => ({
      add: setAdding,
      connect(outlet, to) {
        if (to === undefined) return setConnecting(outlet);
        const fault = whyNotLink(draft.state.definition, stepTypes, outlet)(to);
        if (fault) toast.error(fault);
        else apply([{ op: "connect", ...outlet, to }]);
      },
      disconnect: (outlet, to) => apply([{ op: "disconnect", ...outlet, to }]),
      remove(stepNumber) {
        const { definition } = draft.state;
        const [before] = earlierSteps(definition, stepNumber);
        if (!edit((now) => removeStep(now, stepNumber))) return;
        select(before?.step_number);
        if (before) focusStep(before.step_number);
        toast(`Deleted “${stepOf(definition, stepNumber)?.name}”. Undo brings it back.`);
      },
      step(way) {
        if (draft.step(way).length > 0) toast("Someone else has changed part of that since, and their change stays.");
      },
    }),
    [draft, apply, edit, select, stepTypes],
  );

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const key = event.key.toLowerCase();
      if (readOnly || !(event.ctrlKey || event.metaKey) || !["s", "y", "z"].includes(key)) return;
      // A field has its own undo.
      const inField = (event.target as Element).closest("input, textarea, [contenteditable], [role=dialog]");
      if (inField && key !== "s") return;
      event.preventDefault();
      if (key === "s") void draft.flush();
      else commands.step(key === "y" || event.shiftKey ? "redo" : "undo");
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [draft, commands, readOnly]);

  return (
    <Context value={commands}>
      {children}
      {adding && <AddStep {...adding} onAdded={focusStep} onClose={() => setAdding(undefined)} />}
      {connecting && (
        <ConnectStep
          outlet={connecting}
          onPick={(to) => commands.connect(connecting, to)}
          onClose={() => setConnecting(undefined)}
        />
      )}
    </Context>
  );
}
