export { networkFailure } from "./failures";
export { createGuardedFetch, guardedFetch } from "./fetch";
export { resolveAllowed } from "./guard";
