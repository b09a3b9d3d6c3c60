import { Piscina } from "piscina";
import { builtEntry } from "@/lib/paths";

/** Threads start with the first job and end when idle. An idle one does not keep the process alive. */
export const createThreads = (options: { maxThreads: number; idleTimeout: number; niceIncrement?: number }) =>
  new Piscina({
    filename: builtEntry("sandbox-worker"),
    minThreads: 0,
    env: {},
    execArgv: [],
    recordTiming: false,
    resourceLimits: { stackSizeMb: 32 },
    ...options,
  });
