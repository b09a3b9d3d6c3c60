import { MarkerType, type Node, Position } from "@xyflow/react";
import { EdgeView, type RoutedEdge } from "./edge";
import type { Box, Route } from "./layout";
import { NodeView } from "./node";
import { LEAST_ZOOM } from "./use-view";

export const FIXED = {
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
export const flowNode = ({ id, x, y, width, height }: Box): Node => ({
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

export const flowEdge = ({ from, to, via }: Route): RoutedEdge => ({
  id: `${from}>${to}`,
  source: from,
  target: to,
  data: { via },
});
