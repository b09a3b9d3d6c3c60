"use client";

import { useEffect, useEffectEvent, useState } from "react";
import { useWorkspace } from "@/app/_ui/workspace";
import type { ErrorBody } from "@/lib/errors";
import { pagesOf } from "@/lib/links";
import { applyEvent, type LiveStep, type RunEvent } from "@/lib/run-events";
import { hasEnded, type RunStatus } from "@/lib/runs/status";

export type WatchedStep = LiveStep & { id: number };

interface Watched {
  executionId?: string;
  steps: WatchedStep[];
  error?: ErrorBody;
}

const NOTHING: Watched = { steps: [] };
const DRAW_MS = 50;

/** After a stream that was refused, or that ended on a run which will go on. */
const AGAIN_MS = 3000;

/** Follows a run to its end. `onRest` is told each time that it ends, or is found waiting. */
export function useRunStream(executionId: string | undefined, onRest: (status: RunStatus) => void) {
  const { teamId = "" } = useWorkspace();
  const [watched, setWatched] = useState(NOTHING);
  const rest = useEffectEvent(onRest);

  useEffect(() => {
    if (!executionId) return;
    const address = pagesOf(teamId).runEvents(executionId);
    let steps: (LiveStep | undefined)[] = [];
    let source: EventSource;
    let [drawing, again]: (number | undefined)[] = [];

    function draw(error?: ErrorBody) {
      clearTimeout(drawing);
      drawing = undefined;
      setWatched({ executionId, error, steps: steps.flatMap((step, id) => (step ? { ...step, id } : [])) });
    }
    function take(event: RunEvent) {
      if (event.type === "start") steps = [];
      else if (event.type === "refused" || event.type === "end") {
        source.close();
        if (event.type === "refused") return draw(event.error);
        draw();
        rest(event.status);
        if (!hasEnded(event.status)) again = window.setTimeout(open, AGAIN_MS);
      } else {
        applyEvent(steps, event);
        drawing ??= window.setTimeout(draw, DRAW_MS);
      }
    }
    function open() {
      source = new EventSource(address);
      source.onmessage = ({ data }: MessageEvent<string>) => take(JSON.parse(data) as RunEvent);
      // A browser reconnects by itself, except after an answer that is no stream.
      source.onerror = () => {
        if (source.readyState !== EventSource.CLOSED) return;
        draw({ code: "INTERNAL_ERROR", message: "This run cannot be followed just now.", hint: "Trying again." });
        again = window.setTimeout(open, AGAIN_MS);
      };
    }
    open();
    return () => {
      source.close();
      clearTimeout(drawing);
      clearTimeout(again);
    };
  }, [teamId, executionId]);

  return watched.executionId === executionId ? watched : NOTHING;
}
