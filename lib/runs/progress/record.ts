import type { Audience } from "@/lib/effects/driver";
import type { Attempt } from "@/lib/engine/trace";
import { member } from "@/lib/engine/values";
import type { LiveStep } from "@/lib/run-events";
import type { StreamedText } from "@/lib/secrets/streamed-text";

/** A run's steps so far, by ID. */
export interface Steps {
  length: number;
  at(id: number): LiveStep | undefined;
}

type Said = Map<Attempt | undefined, { logs: string[]; texts: StreamedText[] }>;

const TURN_BREAK = "\n\n";

/** A model's answers, for a step that was not seen to give them. */
function answersIn({ key, output }: Attempt) {
  const texts = key.startsWith("ai/") ? [output].flat().map((answer) => member(answer, "text")) : [];
  return texts.filter((text) => typeof text === "string").join(TURN_BREAK);
}

export function liveStepOf(attempt: Attempt): LiveStep {
  const { stepNumber, name, key, status, iterPath, workflowId, startedMs, durationMs, logs = [] } = attempt;
  const { pinned, mocked, previewed } = attempt;
  const state = { stepNumber, name, key, status, attempt: attempt.attempt, iterPath, workflowId };
  return { ...state, startedMs, durationMs, pinned, mocked, previewed, logs, text: answersIn(attempt) };
}

/** The engine opens each record as cancelled, and gives it a duration when it closes it. */
const isOpen = ({ status, durationMs }: Attempt) => status === "cancelled" && durationMs === 0;

/** What a run in this process has done so far. It only keeps references: a watcher does the work, when it looks. */
export class RunProgress implements Steps, Audience {
  readonly attempts: Attempt[] = [];
  private said: Said | undefined;

  get length() {
    return this.attempts.length;
  }

  /** Steps run one at a time, so a call belongs to the innermost that is open. */
  private ofCurrentStep() {
    const attempt = this.attempts.findLast(isOpen);
    this.said ??= new Map();
    const said = this.said.get(attempt) ?? { logs: [], texts: [] };
    this.said.set(attempt, said);
    return said;
  }

  print(lines: string[]) {
    this.ofCurrentStep().logs.push(...lines);
  }

  show(text: StreamedText) {
    this.ofCurrentStep().texts.push(text);
  }

  at(id: number) {
    const attempt = this.attempts[id];
    if (!attempt) return undefined;
    const step = liveStepOf(attempt);
    const { logs = [], texts = [] } = this.said?.get(attempt) ?? {};
    const turns = texts.map((text) => text.read()).filter(Boolean);
    if (isOpen(attempt)) step.status = "running";
    return { ...step, logs: attempt.logs ?? logs, text: turns.join(TURN_BREAK) || step.text };
  }
}
