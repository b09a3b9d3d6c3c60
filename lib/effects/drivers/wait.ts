import { setTimeout as sleep } from "node:timers/promises";
import { StepFailure } from "@/lib/engine/failure";
import { LIMITS } from "@/lib/limits";
import type { Driver } from "../driver";

export const waitDriver: Driver<{ seconds: number }> = {
  effect: "none",
  async perform({ seconds }, { signal }) {
    if (seconds > LIMITS.runSeconds) {
      throw new StepFailure(
        "LIMIT_EXCEEDED",
        `This step waits ${seconds} seconds, and a test may last ${LIMITS.runSeconds}.`,
        {
          hint: "Preview skips a wait. To test the rest for real, pin this step's output or start after it.",
        },
      );
    }
    await sleep(seconds * 1000, undefined, { signal }).catch(() => signal.throwIfAborted());
    return { output: null };
  },
};
