import { useAnswer } from "./use-answer";

/** The server searches, so this reaches every workflow however many there are. */
export const useWorkflowSearch = (search: string) =>
  useAnswer("list_workflows", { search, limit: 30 }, { pauseMs: 100 });
