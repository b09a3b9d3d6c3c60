import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { RunHistory } from "../_runs/history";

export const metadata = { title: "Runs" };

export default async function Runs({ params, searchParams }: WorkspacePage) {
  return (
    <>
      <PageHeader title="Runs" description="Every test and live run, newest first." />
      <RunHistory teamId={(await params).teamId} query={await searchParams} />
    </>
  );
}
