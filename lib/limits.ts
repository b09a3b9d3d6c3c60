const KiB = 1024;
const MiB = 1024 * KiB;

/** Every fixed limit. docs/limits.md states them for users. */
export const LIMITS = {
  requestBytes: 4 * MiB,
  jsonDepth: 100,
  definitionBytes: 2 * MiB,
  stepsPerWorkflow: 1000,
  subflowDepth: 8,
  attemptsPerRun: 10_000,
  itemsPerLoop: 1000,
  loopDepth: 10,
  triesPerStep: 10,
  expressionChars: 2000,
  templateBytes: 256 * KiB,
  templateMs: 1000,
  patternChars: 1000,
  patternsPerWorkflow: 200,
  schemaBytes: 64 * KiB,
  warningsPerRun: 100,
  recordedInputBytes: 8 * MiB,
  stepOutputBytes: 4 * MiB,
  runDataBytes: 32 * MiB,
  globalsBytes: 1 * MiB,
  responseBodyBytes: 2 * MiB,
  codeMemoryBytes: 64 * MiB,
  codeSeconds: 5,
  codeLogLines: 100,
  codeLogLineLength: 1000,
  secretMinChars: 8,
  secretChars: 8192,
  hostsPerSecret: 50,
  storeKeyChars: 512,
  storeValueBytes: 256 * KiB,
  storeQueryItems: 1000,
  storeReadRows: 10_000,
  storeReadBytes: 2 * MiB,
  redirects: 10,
  modelOutputTokens: 64_000,
  modelStreamBytes: 32 * MiB,
  agentTurns: 50,
  agentTools: 50,
  agentCallsPerTurn: 20,
  agentToolResultChars: 50_000,
  stepSeconds: 30,
  maxStepSeconds: 240,
  runSeconds: 240,
  stepTestItems: 3,
  mockInputsBytes: 64 * KiB,
  traceAttempts: 400,
  traceAttemptBytes: 16 * KiB,
  traceBytes: 192 * KiB,
  defaultResponseBytes: 64 * KiB,
} as const;

export const formatBytes = (bytes: number) =>
  bytes >= MiB
    ? `${+(bytes / MiB).toFixed(1)} MiB`
    : bytes >= KiB
      ? `${+(bytes / KiB).toFixed(1)} KiB`
      : `${bytes} bytes`;
