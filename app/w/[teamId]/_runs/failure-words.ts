import type { FailureCode } from "@/lib/engine/failure";

/** What went wrong, and what to try. */
type Words = readonly [what: string, advice: string];

const FAILURES: Record<FailureCode, Words> = {
  TEMPLATE_UNRESOLVED: [
    "A value that the step needs is missing.",
    "Compare the reference with the earlier step’s output below. If the value may be absent, give it a fallback with ??.",
  ],
  TEMPLATE_ERROR: [
    "A template could not be worked out.",
    "Check the type of each value that it reads: text where a number is needed is the usual cause.",
  ],
  INVALID_PARAMS: ["One of the step’s settings is not usable.", "Open the step and correct the setting that is named."],
  INVALID_INPUT: [
    "The data does not have the shape that is expected.",
    "Correct the data that started the run, or loosen the workflow’s input schema.",
  ],
  NOT_FOUND: [
    "Something that the step names does not exist.",
    "Check the name’s spelling, or add what is missing in Team settings.",
  ],
  HOST_NOT_ALLOWED: [
    "Greenroom may not call this address.",
    "Check the URL. A private address must be allowed by whoever runs the server, and a secret goes only to its own hosts.",
  ],
  CONNECTION_FAILED: [
    "The other service could not be reached.",
    "Check its address and that it is up, then retry. If it happens now and then, give the step a retry.",
  ],
  HTTP_ERROR: [
    "The other service answered with an error.",
    "A 401 or 403 points to the credential, any other 4xx to the request. After a 429 or a 5xx, wait and retry.",
  ],
  SERVICE_ERROR: [
    "The other service turned the call down, or gave an answer that cannot be used.",
    "Its own words are above. Correct the step’s input, or retry if the fault was the service’s.",
  ],
  CODE_ERROR: [
    "The step’s code threw an error.",
    "Read its input and logs in the timeline, correct the code, and replay this run on the draft.",
  ],
  STEP_FAILED: [
    "The workflow stopped itself, at a Fail step.",
    "Follow the timeline back to see which branch led there, and why.",
  ],
  STEP_TIMEOUT: [
    "The step took longer than it may.",
    "Raise its timeout or ask for less at once. If it writes, check whether the write arrived before you retry.",
  ],
  LIMIT_EXCEEDED: [
    "The run went past one of Greenroom’s limits.",
    "Fetch or keep less data, or split the work over several runs.",
  ],
  OUTCOME_UNKNOWN: [
    "A write was sent, and it is not known whether it arrived.",
    "Look in the other service, and retry only if it is not there.",
  ],
  CREDITS_EXHAUSTED: [
    "This month’s credits or AI tokens are used up.",
    "An admin can raise the limit in Team settings → MCP. A preview spends no credits.",
  ],
  PERMISSION_DENIED: [
    "Whoever started the run may not do this.",
    "Ask an admin for the permission, or have someone who holds it start the run.",
  ],
  MCP_PAUSED: [
    "An admin has switched off runs like this one.",
    "They can be switched on again in Team settings → MCP.",
  ],
  MCP_TEST_SECRETS_REFUSED: [
    "The step uses a secret, and the connection that started the test may not.",
    "An admin can approve this one test in the Inbox, or let the connection use secrets.",
  ],
  MCP_TEST_DATA_STORE_REFUSED: [
    "The connection that started the test may not use Data Stores in this way.",
    "An admin can raise its Data Store level in Team settings → MCP.",
  ],
  MCP_TEST_LIVE_REFUSED: [
    "The test reached a workflow that its connection may not run.",
    "Start the test from the dashboard, or ask an admin to change the connection’s permissions.",
  ],
  REVISION_CONFLICT: [
    "A workflow that the test calls has changed since you agreed to its writes.",
    "Start the test again, to see what it writes now.",
  ],
  MCP_ENFORCEMENT_UNAVAILABLE: [
    "The workspace’s safeguards could not be read, so the step did not run.",
    "Retry in a few seconds.",
  ],
  INTERNAL_ERROR: [
    "Greenroom itself failed. The workflow is not at fault.",
    "Retry. If it happens again, whoever runs the server will find the cause in its log.",
  ],
};

export const wordsFor = (code: string): Words =>
  Object.hasOwn(FAILURES, code) ? FAILURES[code as FailureCode] : FAILURES.INTERNAL_ERROR;
