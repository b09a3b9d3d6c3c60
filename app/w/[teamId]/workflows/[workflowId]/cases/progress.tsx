import { Status } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { count, formatNumber } from "@/app/_ui/format";
import { Card } from "@/app/_ui/page";
import type { ResultOf } from "@/lib/operations/catalogue";

const ENDINGS = {
  passed: "bg-chart-good",
  failed: "bg-chart-bad",
  errored: "bg-warn",
  incomplete: "bg-warn",
  skipped: "bg-control",
};

export function Progress({ batch, mayCancel }: { batch: ResultOf<"get_test_batch">; mayCancel: boolean }) {
  const { executionId, status, counts, allPassed, stopReason } = batch;
  const ended = (Object.keys(ENDINGS) as (keyof typeof ENDINGS)[]).filter((outcome) => counts[outcome] > 0);
  const done = ended.reduce((sum, outcome) => sum + counts[outcome], 0);
  const soFar = `${formatNumber(done)} of ${formatNumber(counts.total)} done`;
  const headings = {
    running: <Status tone="info">Running: {soFar}</Status>,
    waiting_approval: <Status tone="warn">Waiting for a person: {soFar}</Status>,
    completed: <Status tone={allPassed ? "good" : "bad"}>Ran {count(counts.total, "case")}</Status>,
    cancelled: <Status>Cancelled</Status>,
  };
  const isOpen = status === "running" || status === "waiting_approval";
  return (
    <Card className="space-y-2 px-4 py-2">
      <div className="flex min-h-7 items-center justify-between gap-3">
        <p role="status" className="flex flex-wrap gap-x-3">
          <span className="font-medium">{headings[status]}</span>
          <span className="text-muted">
            {ended.map((outcome) => `${formatNumber(counts[outcome])} ${outcome}`).join(", ")}
          </span>
          {stopReason && <span className="text-muted">{stopReason}</span>}
        </p>
        {isOpen && mayCancel && (
          <Confirm
            name="cancel_test_batch"
            input={{ executionId }}
            trigger={<Button size="sm">Cancel</Button>}
            title="Stop these cases?"
            description="Cases under way end as incomplete, and the rest are skipped. What was already sent stays sent."
            confirm="Stop the cases"
            danger
          />
        )}
      </div>
      {isOpen && (
        <div aria-hidden className="mb-1.5 flex h-1.5 overflow-hidden rounded-full bg-hover">
          {ended.map((outcome) => (
            <div
              key={outcome}
              className={`${ENDINGS[outcome]} transition-[width]`}
              style={{ width: `${(counts[outcome] / counts.total) * 100}%` }}
            />
          ))}
        </div>
      )}
    </Card>
  );
}
