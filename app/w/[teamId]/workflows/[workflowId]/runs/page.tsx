import type { WorkspacePage } from "@/app/_ui/page-props";
import { RunHistory } from "../../../_runs/history";

export const metadata = { title: "Runs" };

export default async function WorkflowRuns({ params, searchParams }: WorkspacePage<"workflowId">) {
  return <RunHistory {...await params} query={await searchParams} />;
}
