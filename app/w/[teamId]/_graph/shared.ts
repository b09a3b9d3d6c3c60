import { createContext } from "react";
import type { Editing, GraphNode } from "./model";

/** What the nodes show. It bypasses React Flow's store, which then hears only of a new layout. */
export const Shown = createContext<{
  nodes: ReadonlyMap<string, GraphNode>;
  ends: ReadonlySet<string>;
  selectedId?: string;
  tabStop?: string;
}>({ nodes: new Map(), ends: new Set() });

export const Actions = createContext<{ onSelect?(id: string): void; editing?: Editing; openEdge?: string }>({});

export const ROUND_BUTTON =
  "nodrag nopan grid size-6 place-items-center rounded-full border border-edge bg-raised text-muted shadow-control hover:border-accent hover:text-accent [&_svg]:size-3.5";
