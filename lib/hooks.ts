// What a webhook and the steps that call one agree on.
export const WEBHOOK_PATH = "/api/hooks/";

/** Names the Error trigger's run that a request descends from. */
export const HANDLER_HEADER = "x-greenroom-error-run";
