import type { Driver } from "../driver";
import { codeDriver } from "./code";
import { httpDriver } from "./http";
import { pollDriver } from "./poll";
import { modelDriver } from "./model";
import { storeDrivers } from "./store";
import { reviewDriver } from "./review";
import { waitDriver } from "./wait";

/** By the name that steps call them. Each step's schema has already checked the params that its driver gets. */
export const DRIVERS: Record<string, Driver<never>> = {
  wait: waitDriver,
  review: reviewDriver,
  code: codeDriver,
  ...storeDrivers,
  http: httpDriver,
  poll: pollDriver,
  model: modelDriver,
};
