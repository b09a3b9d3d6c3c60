import { getViewportForBounds, useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Box } from "./layout";

const MARGIN = 48;
const LEAST_READABLE = 0.75;
export const LEAST_ZOOM = 0.05;

/** How far to move so that a stretch lies within the room, by its margin where there is room for that. */
function shift(start: number, length: number, room: number) {
  const margin = Math.min(MARGIN, (room - length) / 2);
  return Math.max(0, margin - start) + Math.min(0, room - margin - start - length);
}

/** Starts at the top of the graph, at a size that can be read, and keeps the selected node in sight. */
export function useView(boxes: Box[], selectedId: string | undefined) {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const ready = viewportInitialized && width > 0 && boxes.length > 0;

  function whole() {
    const right = Math.max(...boxes.map((box) => box.x + box.width));
    const bottom = Math.max(...boxes.map((box) => box.y + box.height));
    return getViewportForBounds({ x: 0, y: 0, width: right, height: bottom }, width, height, LEAST_ZOOM, 1, 0.14);
  }

  function reveal(id: string | undefined) {
    const box = boxes.find((each) => each.id === id);
    if (!box) return;
    const { x, y, zoom } = getViewport();
    const dx = shift(x + box.x * zoom, box.width * zoom, width);
    const dy = shift(y + box.y * zoom, box.height * zoom, height);
    if (dx || dy) void setViewport({ x: x + dx, y: y + dy, zoom });
  }

  const start = useEffectEvent(() => {
    const fitted = whole();
    const top = boxes.reduce((highest, box) => (box.y < highest.y ? box : highest));
    const zoom = Math.max(fitted.zoom, LEAST_READABLE);
    const x = fitted.zoom < zoom ? width / 2 - (top.x + top.width / 2) * zoom : fitted.x;
    void setViewport({ x, y: Math.min(MARGIN, fitted.zoom < zoom ? MARGIN : fitted.y), zoom });
  });
  useEffect(() => void (ready && start()), [ready]);
  // When the window is resized or a phone is turned, what was in the middle stays there.
  const widthBefore = useRef(0);
  const recentre = useEffectEvent(() => {
    const { x, ...rest } = getViewport();
    if (widthBefore.current && widthBefore.current !== width)
      void setViewport({ ...rest, x: x + (width - widthBefore.current) / 2 });
    widthBefore.current = width;
  });
  useEffect(() => void (ready && recentre()), [ready, width]);
  const follow = useEffectEvent(() => reveal(selectedId));
  useEffect(() => void (ready && follow()), [ready, selectedId, boxes, width, height]);

  return { ready, reveal, fit: () => void setViewport(whole()) };
}
