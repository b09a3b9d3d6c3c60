import { compile } from "@/lib/engine/compile/workflow";
import type { Definition } from "@/lib/engine/definition";
import type { StepKind } from "@/lib/engine/kind";
import type { Plan } from "@/lib/engine/plan";
import { aiAgent } from "./ai/agent";
import { aiPrompt } from "./ai/prompt";
import { javascriptCode } from "./code/javascript";
import { aggregateData } from "./data/aggregate";
import { listData } from "./data/list";
import { setData } from "./data/set";
import { conditionsFlow } from "./flow/conditions";
import { failFlow } from "./flow/fail";
import { filterFlow } from "./flow/filter";
import { repeaterFlow } from "./flow/repeater";
import { subflow } from "./flow/subflow";
import { switchFlow } from "./flow/switch";
import { waitFlow } from "./flow/wait";
import { webhookTrigger } from "./http/new-requests";
import { httpRequest } from "./http/request";
import { httpRespond } from "./http/respond";
import { humanReview } from "./human/review";
import { storeDelete } from "./store/delete";
import { storeGet } from "./store/get";
import { storePut } from "./store/put";
import { storeQuery } from "./store/query";
import { sendEmail } from "./integration/email";
import { postgresExecute, postgresQuery } from "./integration/postgres";
import { slackMessage } from "./integration/slack";
import { callTool } from "./mcp/call-tool";
import { chatTrigger } from "./trigger/chat";
import { errorTrigger } from "./trigger/error";
import { eventTrigger } from "./trigger/event";
import { manualTrigger } from "./trigger/manual";
import { pollTrigger } from "./trigger/poll";
import { queryTrigger } from "./trigger/query";
import { scheduleTrigger } from "./trigger/schedule";

export const STEP_KINDS: readonly StepKind[] = [
  manualTrigger,
  chatTrigger,
  webhookTrigger,
  scheduleTrigger,
  pollTrigger,
  queryTrigger,
  eventTrigger,
  errorTrigger,
  setData,
  listData,
  aggregateData,
  javascriptCode,
  conditionsFlow,
  switchFlow,
  filterFlow,
  repeaterFlow,
  waitFlow,
  subflow,
  failFlow,
  httpRespond,
  humanReview,
  storeGet,
  storeQuery,
  storePut,
  storeDelete,
  aiPrompt,
  aiAgent,
  httpRequest,
  slackMessage,
  sendEmail,
  postgresQuery,
  postgresExecute,
  callTool,
];

const KINDS_BY_KEY = new Map(STEP_KINDS.map((kind) => [kind.key, kind]));

export const compileWorkflow = (definition: Definition): Plan => compile(definition, KINDS_BY_KEY);
