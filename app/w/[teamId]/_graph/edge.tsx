import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps, type XYPosition } from "@xyflow/react";
import { Plus, Unlink } from "lucide-react";
import { use } from "react";
import { Actions, ROUND_BUTTON } from "./shared";

export type RoutedEdge = Edge<{ via: XYPosition[] }>;

/** Leaves and meets each point vertically. */
const curveThrough = (points: XYPosition[]) =>
  points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      if (!last) return `M${x},${y}`;
      const middle = (last.y + y) / 2;
      return `C${last.x},${middle} ${x},${middle} ${x},${y}`;
    })
    .join("");

export function EdgeView({ id, source, target, data, markerEnd, ...ends }: EdgeProps<RoutedEdge>) {
  const { editing, openEdge } = use(Actions);
  const [start, end] = [
    { x: ends.sourceX, y: ends.sourceY },
    { x: ends.targetX, y: ends.targetY },
  ];
  const via = data?.via ?? [];
  const middle = via[via.length >> 1] ?? { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  const open = editing && openEdge === id;
  return (
    <>
      <BaseEdge
        path={curveThrough([start, ...via, end])}
        markerEnd={markerEnd}
        style={open ? { stroke: "var(--color-accent)" } : undefined}
      />
      {open && (
        <EdgeLabelRenderer>
          <div
            className="pointer-events-auto absolute z-10 flex -translate-1/2 gap-8"
            style={{ left: middle.x, top: middle.y }}
          >
            <Tool label="Insert a step here" icon={Plus} onClick={() => editing.onAdd(source, target)} />
            <Tool label="Remove this link" icon={Unlink} onClick={() => editing.onDisconnect(source, target)} />
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
}

const Tool = ({ label, icon: Icon, onClick }: { label: string; icon: typeof Plus; onClick(): void }) => (
  <button type="button" aria-label={label} title={label} className={ROUND_BUTTON} onClick={onClick}>
    <Icon />
  </button>
);
