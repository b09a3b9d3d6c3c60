/** A run whose server has been silent this long is taken over. With the worker's sweep, that is within 15 seconds. */
export const LEASE_SECONDS = 10;

/** What hold_run and advance_batch raise. */
export const NOT_THE_HOLDER = "55006";

/** The abort reason for a run that another server has taken over. This one must write nothing more of it. */
export class LeaseLost extends Error {}

/** The abort reason for a run that was cancelled or ran out of time. */
export class Stopped extends Error {
  constructor(readonly reason: "cancelled" | "timeout") {
    super(reason);
  }
}
