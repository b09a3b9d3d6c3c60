import type { Driver } from "../driver";
import { codeDriver } from "./code";
import { httpDriver } from "./http";
import { pollDriver } from "./poll";
import { modelDriver } from "./model";
import { storeDrivers } from "./store";

/** By the name that steps call them. Each step's schema has already checked the params that its driver gets. */
export const DRIVERS: Record<string, Driver<never>> = {
  code: codeDriver,
  ...storeDrivers,
  http: httpDriver,
  poll: pollDriver,
  model: modelDriver,
};
