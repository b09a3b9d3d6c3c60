import type { Json } from "@/lib/json";
import { StepFailure } from "../failure";
import type { Soon } from "../kind";
import type { Mock } from "../script";
import type { Context } from "./context";

const keyOf = (workflowId: string | undefined, ...place: (string | number | undefined)[]) =>
  `${workflowId?.toLowerCase()} ${place.join(" ")}`;

export class Mocks {
  private readonly byPlace = new Map<string, Mock>();

  constructor(mocks: Mock[]) {
    for (const mock of mocks)
      this.byPlace.set(keyOf(mock.workflowId, mock.stepNumber, mock.iterPath, mock.item, mock.attempt), mock);
  }

  /** The narrowest that applies: an iteration counts before an item, and an item before an attempt. */
  find({ frame, step, itemIndex, attempt }: Context): Mock | undefined {
    const workflowId = frame.invocation.caller?.workflowId;
    for (const iterPath of [frame.iterPath, undefined])
      for (const item of [itemIndex, undefined])
        for (const tried of [attempt, undefined]) {
          const mock = this.byPlace.get(keyOf(workflowId, step.step_number, iterPath, item, tried));
          if (mock) return mock;
        }
    return undefined;
  }
}

/**
 * `rehearse` resolves and checks the params, and notes a write, so a mock hides no fault in the step itself. What they
 * read has no bearing on the mock, which is why a placeholder among them leaves its output verified.
 */
export function runMock(context: Context, { output = null, error }: Mock, rehearse: () => Soon<unknown>): Soon<Json> {
  const { scope, frame, step } = context;
  const { unverified } = scope;
  context.mocked = true;
  frame.invocation.markSimulated(step);
  const answer = () => {
    scope.unverified = unverified;
    // As for a failure from the journal, a retry need not wait.
    if (error) throw new StepFailure(error.code, error.message, { replayed: true });
    return output;
  };
  const rehearsed = rehearse();
  return rehearsed instanceof Promise ? rehearsed.then(answer) : answer();
}
