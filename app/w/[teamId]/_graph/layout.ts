import { type EdgeLabel, Graph, type GraphLabel, graphlib, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { GraphNode } from "./model";

export interface Box extends Point {
  id: string;
  width: number;
  height: number;
}

export interface Route {
  from: string;
  to: string;
  /** Where it passes the rows between its ends. */
  via: Point[];
}

/** All that a layout depends on. */
export interface Outline {
  sizes: Omit<Box, "x" | "y">[];
  links: { from: string; to: string }[];
}

export const sizeOf = ({ id, isLabel }: GraphNode) =>
  isLabel ? { id, width: 148, height: 26 } : { id, width: 236, height: 56 };

/** Each node as high as its links allow, which keeps a branch's label under its step. The library's ways do not. */
function rankFromTop(graph: Graph<GraphLabel, NodeLabel, EdgeLabel>) {
  for (const id of graphlib.alg.topsort(graph)) {
    const least = graph.inEdges(id)?.map((edge) => (graph.node(edge.v).rank ?? 0) + (graph.edge(edge).minlen ?? 1));
    graph.node(id).rank = Math.max(0, ...(least ?? []));
  }
}

/** Top to bottom, with siblings in the order that they were given, so that an edit never swaps two branches. */
export function layOut({ sizes, links }: Outline): { boxes: Box[]; routes: Route[] } {
  // Prefixed, because the library keeps nodes in a plain object, which puts whole numbers first.
  const key = (id: string) => `#${id}`;
  const graph = new Graph().setGraph({ nodesep: 28, ranksep: 52, edgesep: 24, ranker: rankFromTop });
  for (const { id, width, height } of sizes) graph.setNode(key(id), { width, height });
  const distinct = [...new Map(links.map((link) => [JSON.stringify([link.from, link.to]), link])).values()];
  for (const { from, to } of distinct) graph.setEdge(key(from), key(to), {});
  layout(graph, { disableOptimalOrderHeuristic: true });
  return {
    boxes: sizes.map((size) => {
      const { x = 0, y = 0 } = graph.node(key(size.id)) as NodeLabel;
      return { ...size, x: x - size.width / 2, y: y - size.height / 2 };
    }),
    routes: distinct.map(({ from, to }) => {
      const { points = [] } = graph.edge(key(from), key(to)) as { points?: Point[] };
      return { from, to, via: points.slice(2, -2) };
    }),
  };
}

/** The node that an arrow key leads to: along a link where there is one, and else the nearest that way. */
export function neighbour({ boxes, routes }: ReturnType<typeof layOut>, id: string, key: string) {
  const here = boxes.find((box) => box.id === id);
  const way = { ArrowDown: [0, 1], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowLeft: [-1, 0] }[key];
  if (!here || !way) return undefined;
  const [wayX = 0, wayY = 0] = way;
  const linked = new Set(routes.flatMap(({ from, to }) => (from === id ? to : to === id ? from : [])));
  const ahead = boxes.flatMap((box) => {
    const x = box.x + box.width / 2 - here.x - here.width / 2;
    const y = box.y + box.height / 2 - here.y - here.height / 2;
    const cost = wayY ? Math.hypot(x, y) + (linked.has(box.id) ? 0 : 1e6) : Math.abs(x) + 100 * Math.abs(y);
    return x * wayX + y * wayY > 1 ? { id: box.id, cost } : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.id;
}
