import type { LucideIcon } from "lucide-react";
import type { Tone } from "@/app/_ui/badge";

export interface NodeStatus {
  label: string;
  tone: Tone;
  /** Default: the tone's. */
  icon?: LucideIcon;
  /** Fades the node, as for one that a run never reached. */
  dimmed?: boolean;
}

export interface GraphNode {
  id: string;
  title: string;
  subtitle?: string;
  icon?: LucideIcon;
  status?: NodeStatus;
  /** Makes the node a link. */
  href?: string;
  /** Draws a small label, such as a branch's name, in place of a card. */
  isLabel?: boolean;
}

export interface GraphEdge {
  from: string;
  to: string;
  label?: string;
  /** Marks it as followed, or as never followed. */
  look?: "taken" | "untaken";
}

export interface Editing {
  /** A new node after `from`: before `to`, or else beside what follows already. */
  onAdd(from: string, to?: string): void;
  onConnect(from: string, to: string): void;
  onDisconnect(from: string, to: string): void;
  /** A plain key was pressed on a node. Returns whether it did something. */
  onKey(id: string, key: string): boolean;
}

export interface GraphProps {
  label: string;
  nodes: GraphNode[];
  edges: GraphEdge[];
  selectedId?: string;
  onSelect?(id: string | undefined): void;
  editing?: Editing;
  /** The wheel moves the graph, and not the page. */
  ownsWheel?: boolean;
  /** Must give it a height. */
  className?: string;
}

const LABEL_LOOKS: Record<"taken" | "untaken", NodeStatus> = {
  taken: { label: "Taken", tone: "good" },
  untaken: { label: "Not taken", tone: "neutral", dimmed: true },
};

/** Puts a node in the middle of each labelled edge, so that the layout leaves room for its words. */
export function withLabelNodes(nodes: GraphNode[], edges: GraphEdge[]) {
  const known = new Set(nodes.map(({ id }) => id));
  const labels: GraphNode[] = [];
  const marked = edges.flatMap(({ from, to, label, look }, index) => {
    if (!known.has(from) || !known.has(to)) return [];
    if (!label) return [{ from, to, look }];
    const id = `label ${index}`;
    labels.push({ id, title: label, isLabel: true, status: look && LABEL_LOOKS[look] });
    return [
      { from, to: id, look },
      { from: id, to, look },
    ];
  });
  // Apart from the links, so that a new look does not lay the graph out again.
  const looks = new Map<string, string>(
    marked.flatMap(({ from, to, look }) => (look ? [[`${from}>${to}`, look] as const] : [])),
  );
  return { nodes: [...nodes, ...labels], links: marked.map(({ from, to }) => ({ from, to })), looks };
}
