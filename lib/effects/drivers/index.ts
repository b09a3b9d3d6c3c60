import type { Driver } from "../driver";
import { codeDriver } from "./code";
import { emailDriver, smtpCheck } from "./email";
import { httpDriver } from "./http";
import { mcpCheck, mcpDriver, mcpTools } from "./mcp";
import { pollDriver } from "./poll";
import { postgresCheck, postgresExecute, postgresNewRows, postgresQuery, postgresTables } from "./postgres";
import { slackCheck, slackDriver } from "./slack";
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
  slack: slackDriver,
  "slack.check": slackCheck,
  email: emailDriver,
  "smtp.check": smtpCheck,
  mcp: mcpDriver,
  "mcp.tools": mcpTools,
  "mcp.check": mcpCheck,
  "postgres.query": postgresQuery,
  "postgres.execute": postgresExecute,
  "postgres.newRows": postgresNewRows,
  "postgres.tables": postgresTables,
  "postgres.check": postgresCheck,
  model: modelDriver,
};
