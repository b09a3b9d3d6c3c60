import type { ReportFormat } from "./reports/report";

/** The dashboard's paths, for its own links and for the hints that the API gives. */
export const pagesOf = (teamId: string) => {
  const home = `/w/${teamId}`;
  return {
    overview: home,
    workflows: `${home}/workflows`,
    workflow: (workflowId: string) => `${home}/workflows/${workflowId}`,
    workflowCases: (workflowId: string) => `${home}/workflows/${workflowId}/cases`,
    workflowCase: (workflowId: string, caseId: number) => `${home}/workflows/${workflowId}/cases?case=${caseId}`,
    workflowRuns: (workflowId: string) => `${home}/workflows/${workflowId}/runs`,
    workflowChat: (workflowId: string) => `${home}/workflows/${workflowId}/chat`,
    workflowRevisions: (workflowId: string) => `${home}/workflows/${workflowId}/revisions`,
    workflowReport: (workflowId: string, format: ReportFormat) =>
      `/api/v1/workflows/${workflowId}/report?format=${format}&teamId=${teamId}`,
    /** `query` has `table`, and the arguments of that table's tool. */
    trendsCsv: (query: Record<string, string>) =>
      `/api/v1/trends/export?${new URLSearchParams({ ...query, teamId }).toString()}`,
    testCases: `${home}/tests`,
    testCase: (caseId: number | "new") => `${home}/tests/cases/${caseId}`,
    testSuites: `${home}/tests/suites`,
    testPlans: `${home}/tests/plans`,
    testPlan: (planId: number | "new") => `${home}/tests/plans/${planId}`,
    planExecutions: `${home}/tests/executions`,
    planExecution: (executionId: number) => `${home}/tests/executions/${executionId}`,
    planResult: (executionId: number, resultId: number) => `${home}/tests/executions/${executionId}?result=${resultId}`,
    testNotes: `${home}/tests/notes`,
    evidenceFile: (resultId: number, name: string) => `/api/v1/results/${resultId}/evidence/${name}?teamId=${teamId}`,
    forms: `${home}/forms`,
    form: (formId: string) => `${home}/forms/${formId}`,
    formWalk: (formId: string) => `${home}/forms/${formId}/walk`,
    formDefinition: (formId: string) => `${home}/forms/${formId}/definition`,
    runs: `${home}/runs`,
    run: (executionId: string) => `${home}/runs/${executionId}`,
    runEvents: (executionId: string) => `/api/v1/runs/${executionId}/events?teamId=${teamId}`,
    trends: `${home}/trends`,
    results: `${home}/trends/results`,
    trendList: (list: string) => `${home}/trends/lists/${list}`,
    testHistory: (testId: string) => `${home}/trends/tests/${testId}`,
    qualityReviews: `${home}/trends/reviews`,
    qualityReview: (reviewId: string) => `${home}/trends/reviews/${reviewId}`,
    weeklySummary: `${home}/trends/summary`,
    activity: `${home}/activity`,
    mcpSettings: `${home}/settings/mcp`,
    inbox: `${home}/inbox`,
    approval: (approvalId: string) => `${home}/inbox?approval=${approvalId}`,
    generalSettings: `${home}/settings`,
    members: `${home}/settings/members`,
    secrets: `${home}/settings/secrets`,
    dataStores: `${home}/settings/data-stores`,
    dataStore: (name: string) => `${home}/settings/data-stores/${encodeURIComponent(name)}`,
    integrations: `${home}/settings/integrations`,
    models: `${home}/settings/models`,
    account: `${home}/account`,
    accountMcp: `${home}/account/mcp`,
  };
};

const ID = "[0-9a-f-]{36}";

/** The pages that hints point to. */
function nameOf(path: string) {
  const pages = pagesOf(path.split("/")[2] ?? "");
  if (path === pages.mcpSettings) return "Team settings → MCP";
  if (path === pages.models) return "Team settings → Models";
  if (path === pages.approval(path.slice(-36))) return "its request in the Inbox";
}

const PAGE_ADDRESS = new RegExp(
  `(https?://[\\w:.[\\]-]{1,260}/w/${ID}/[a-z/]+(?:\\?approval=${ID})?)(?=\\.?(?:\\s|$))`,
);

/** Splits a hint at the addresses of those pages. It may quote what a user wrote, so any other address stays text. */
export function withNamedLinks(hint: string, origin: string) {
  return hint
    .replaceAll(" . ", ". ")
    .split(PAGE_ADDRESS)
    .map((part, index) => {
      const path = part.slice(origin.length);
      const name = index % 2 === 1 && part.startsWith(`${origin}/w/`) && nameOf(path);
      return name ? { path, name } : part;
    });
}
