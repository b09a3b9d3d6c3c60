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
    workflowRevisions: (workflowId: string) => `${home}/workflows/${workflowId}/revisions`,
    workflowReport: (workflowId: string, format: ReportFormat) =>
      `/api/v1/workflows/${workflowId}/report?format=${format}&teamId=${teamId}`,
    runs: `${home}/runs`,
    run: (executionId: string) => `${home}/runs/${executionId}`,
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
