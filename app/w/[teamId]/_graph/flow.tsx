"use client";

import "@xyflow/react/base.css";
import "./graph.css";
import { ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import clsx from "clsx";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, useCallback, useMemo, useState } from "react";
import { IconButton } from "@/app/_ui/icon-button";
import type { RoutedEdge } from "./edge";
import { FIXED, flowEdge, flowNode } from "./flow-setup";
import { focusNode } from "./focus";
import { layOut, neighbour, type Outline, sizeOf } from "./layout";
import { type GraphProps, withLabelNodes } from "./model";
import { Actions, Shown } from "./shared";
import { useView } from "./use-view";

/** Past this many nodes, only those in sight are drawn. */
const MOST_DRAWN = 60;

const idAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-node]")?.dataset.node : undefined;

function Canvas({ label, nodes: given, edges, selectedId, onSelect, editing, ownsWheel }: GraphProps) {
  const { nodes, links, looks } = useMemo(() => withLabelNodes(given, edges), [given, edges]);
  // As text, so that a new title or status does not lay the graph out again.
  const outline = JSON.stringify({ sizes: nodes.map(sizeOf), links });
  const laid = useMemo(() => layOut(JSON.parse(outline) as Outline), [outline]);
  const flow = useMemo(() => ({ nodes: laid.boxes.map(flowNode), edges: laid.routes.map(flowEdge) }), [laid]);
  const drawnEdges = useMemo(
    () => (looks.size > 0 ? flow.edges.map((edge) => ({ ...edge, className: looks.get(edge.id) })) : flow.edges),
    [flow, looks],
  );
  const { ready, reveal, fit } = useView(laid.boxes, selectedId);
  const { zoomIn, zoomOut } = useReactFlow();
  const [openEdge, setOpenEdge] = useState<string>();

  const openTools = useCallback((_: unknown, { id }: RoutedEdge) => setOpenEdge(id), []);

  const shown = useMemo(() => {
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const ends = new Set(byId.keys());
    for (const { from } of links) ends.delete(from);
    return { nodes: byId, ends, selectedId, tabStop: byId.has(selectedId ?? "") ? selectedId : nodes[0]?.id };
  }, [nodes, links, selectedId]);
  const actions = useMemo(() => ({ onSelect, editing, openEdge }), [onSelect, editing, openEdge]);

  const isLarge = nodes.length > MOST_DRAWN;

  function onKeyDown(event: KeyboardEvent) {
    const id = idAt(event.target);
    const isEntering = event.target === event.currentTarget && /^(Arrow|Enter)/.test(event.key);
    if ((id === undefined && !isEntering) || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = id === undefined ? shown.tabStop : neighbour(laid, id, event.key);
    if (next !== undefined) {
      reveal(next);
      focusNode(next, event.currentTarget);
    }
    if (id === undefined || event.key.startsWith("Arrow") || editing?.onKey(id, event.key)) event.preventDefault();
  }

  return (
    <Shown value={shown}>
      <Actions value={actions}>
        <ReactFlow
          {...FIXED}
          nodes={flow.nodes}
          edges={drawnEdges}
          aria-label={label}
          className={clsx("-outline-offset-2", !ready && "opacity-0")}
          onlyRenderVisibleElements={isLarge}
          // The node that would take the focus may then not be drawn.
          tabIndex={isLarge ? 0 : undefined}
          nodesConnectable={Boolean(editing)}
          panOnScroll={ownsWheel}
          preventScrolling={Boolean(ownsWheel)}
          onKeyDown={onKeyDown}
          onFocus={({ target }) => target.matches(":focus-visible") && reveal(idAt(target))}
          onEdgeClick={editing && openTools}
          onPaneClick={() => (openEdge ? setOpenEdge(undefined) : onSelect?.(undefined))}
          onConnectEnd={(event, { fromNode }) => {
            const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
            const to = idAt(document.elementFromPoint(clientX, clientY));
            if (fromNode && to !== undefined && to !== fromNode.id) editing?.onConnect(fromNode.id, to);
          }}
        />
        <div className="absolute bottom-2 left-2 z-10 flex rounded-lg border bg-raised p-0.5 shadow-control">
          <IconButton label="Zoom out" icon={ZoomOut} onClick={() => void zoomOut()} />
          <IconButton label="Zoom in" icon={ZoomIn} onClick={() => void zoomIn()} />
          <IconButton label="Fit to view" icon={Maximize} onClick={fit} />
        </div>
      </Actions>
    </Shown>
  );
}

export default function Flow(props: GraphProps) {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}
