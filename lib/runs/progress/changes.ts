import type { LiveStep, StepEvent } from "@/lib/run-events";
import { hasEnded } from "../status";
import type { Steps } from "./record";

/** What one reader has been told of a step that has not ended. */
type Told = Pick<LiveStep, "status" | "text"> & { lines: number };

function* eventsOf(id: number, { logs, text, ...state }: LiveStep, told: Told | undefined): Generator<StepEvent> {
  if (!told) yield { type: "step", id, ...state };
  const lines = logs.slice(told?.lines);
  if (lines.length > 0) yield { type: "log", id, lines };
  const known = told?.text ?? "";
  // A stored run holds only an agent's last turn, which is where what was told of it ends.
  const from = text.startsWith(known) ? known.length : known.endsWith(text) ? text.length : 0;
  if (from < text.length) yield { type: "text", id, from, text: text.slice(from) };
  if (told && told.status !== state.status) yield { type: "step", id, ...state };
}

/** One reader's place in a run. A new one starts at the beginning, so joining late loses nothing. */
export class Changes {
  private next = 0;
  private readonly open = new Map<number, Told | undefined>();

  /** What has happened since the last call. It looks only at new steps and at those that had not ended. */
  in(steps: Steps): StepEvent[] {
    while (this.next < steps.length) this.open.set(this.next++, undefined);
    return [...this.open].flatMap(([id, told]) => {
      const step = steps.at(id);
      if (!step) return [];
      if (hasEnded(step.status)) this.open.delete(id);
      else this.open.set(id, { status: step.status, text: step.text, lines: step.logs.length });
      return [...eventsOf(id, step, told)];
    });
  }
}
