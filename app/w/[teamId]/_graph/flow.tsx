"use client";

import "@xyflow/react/base.css";
import "./graph.css";
import { MarkerType, type Node, Position, ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import clsx from "clsx";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, useCallback, useMemo, useState } from "react";
import { IconButton } from "@/app/_ui/icon-button";
import { EdgeView, type RoutedEdge } from "./edge";
import { type Box, layOut, neighbour, type Outline, type Route, sizeOf } from "./layout";
import { type GraphProps, withLabelNodes } from "./model";
import { NodeView } from "./node";
import { Actions, Shown } from "./shared";
import { LEAST_ZOOM, useView } from "./use-view";

const FIXED = {
  nodeTypes: { default: NodeView },
  edgeTypes: { default: EdgeView },
  defaultEdgeOptions: { markerEnd: { type: MarkerType.Arrow }, domAttributes: { "aria-hidden": true } },
  defaultMarkerColor: null,
  // The layout places the nodes, and their own buttons take the focus and the keys.
  nodesDraggable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  disableKeyboardA11y: true,
  connectOnClick: false,
  zoomOnDoubleClick: false,
  zoomOnScroll: false,
  deleteKeyCode: null,
  selectionKeyCode: null,
  panActivationKeyCode: null,
  connectionDragThreshold: 6,
  paneDragThreshold: 4,
  minZoom: LEAST_ZOOM,
  maxZoom: 1.5,
};

/** With its size and handles given, a node is never measured. */
const flowNode = ({ id, x, y, width, height }: Box): Node => ({
  id,
  position: { x, y },
  data: {},
  width,
  height,
  measured: { width, height },
  handles: [
    { type: "target", position: Position.Top, x: width / 2, y: 0 },
    { type: "source", position: Position.Bottom, x: width / 2, y: height },
  ],
  domAttributes: { "aria-roledescription": undefined },
});

const flowEdge = ({ from, to, via }: Route): RoutedEdge => ({ id: `${from}>${to}`, source: from, target: to, data: { via } });

const idAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-node]")?.dataset.node : undefined;

function Canvas({ label, nodes: given, edges, selectedId, onSelect, editing, ownsWheel }: GraphProps) {
  const { nodes, links } = useMemo(() => withLabelNodes(given, edges), [given, edges]);
  // As text, so that a new title or status does not lay the graph out again.
  const outline = JSON.stringify({ sizes: nodes.map(sizeOf), links });
  const laid = useMemo(() => layOut(JSON.parse(outline) as Outline), [outline]);
  const flow = useMemo(() => ({ nodes: laid.boxes.map(flowNode), edges: laid.routes.map(flowEdge) }), [laid]);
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

  function onKeyDown(event: KeyboardEvent) {
    const id = idAt(event.target);
    if (id === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = neighbour(laid, id, event.key);
    if (next) event.currentTarget.querySelector<HTMLElement>(`[data-node="${CSS.escape(next)}"]`)?.focus({ preventScroll: true });
    if (event.key.startsWith("Arrow") || editing?.onKey(id, event.key)) event.preventDefault();
  }

  return (
    <Shown value={shown}>
      <Actions value={actions}>
        <ReactFlow
          {...FIXED}
          {...flow}
          aria-label={label}
          className={clsx(!ready && "opacity-0")}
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
