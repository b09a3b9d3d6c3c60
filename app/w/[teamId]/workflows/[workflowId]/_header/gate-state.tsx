import Link from "next/link";
import { count, formatDay, formatNumber } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { Time } from "@/app/_ui/time";
import { describeActor } from "@/lib/insights/wording";
import type { ResultOf } from "@/lib/operations/catalogue";

export type Gate = ResultOf<"get_publish_gate">;

const REASONS: Record<Gate["blocking"][number]["reason"], string> = {
  not_run: "not run on this revision",
  case_changed: "changed since it ran",
  subflow_changed: "a workflow that it calls has changed since it ran",
  failed: "failed",
  errored: "errored",
  incomplete: "incomplete",
};

const WHY_NOT_BLOCKED: Partial<Record<Gate["verdict"], string>> = {
  rollback: "It was Live before, so the gate lets you go back to it.",
  gate_off: "The publish gate is off in this workspace.",
};

const SHOWN = 10;

const More = ({ of }: { of: number }) => of > SHOWN && <li>and {formatNumber(of - SHOWN)} more</li>;

interface Props {
  gate: Gate;
  linkTo(caseId: number): string;
  onLeave(): void;
}

export function GateState({ gate, linkTo, onLeave }: Props) {
  const { verdict, caseCount, blocking, blockingCount, quarantined, quarantinedCount, weakened, weakenedCount } = gate;
  const caseLink = ({ caseId, name }: { caseId: number; name: string }) => (
    <Link href={linkTo(caseId)} prefetch={false} onClick={onLeave} className="link font-medium">
      {name}
    </Link>
  );
  const notPassed = `${formatNumber(blockingCount)} of ${count(caseCount, "case")} did not pass`;
  return (
    <div className="space-y-2 wrap-anywhere">
      {verdict === "passed" && <Notice tone="good" title={`${count(caseCount, "case")} passed on this revision`} />}
      {verdict === "untested" && (
        <Notice tone="warn" title="Untested">
          This workflow has no cases, so nothing has checked this revision.
        </Notice>
      )}
      {blockingCount > 0 && (
        <Notice
          tone={verdict === "blocked" ? "bad" : "warn"}
          title={verdict === "blocked" ? `Blocked: ${notPassed}` : notPassed}
        >
          <ul className="space-y-1">
            {blocking.slice(0, SHOWN).map((one) => (
              <li key={one.caseId}>
                {caseLink(one)}: {REASONS[one.reason]}
              </li>
            ))}
            <More of={blockingCount} />
          </ul>
          {WHY_NOT_BLOCKED[verdict]}
        </Notice>
      )}
      {quarantinedCount > 0 && (
        <Notice tone="warn" title={`${count(quarantinedCount, "case")} in quarantine did not pass`}>
          <ul className="space-y-1">
            {quarantined.slice(0, SHOWN).map((one) => (
              <li key={one.caseId}>
                {caseLink(one)}: {REASONS[one.reason]}. With {one.quarantine.owner} until{" "}
                {formatDay(one.quarantine.until)}.
              </li>
            ))}
            <More of={quarantinedCount} />
          </ul>
          A case in quarantine does not block a publish.
        </Notice>
      )}
      {weakenedCount > 0 && (
        <Notice tone="warn" title="Cases deleted or weakened since the last publish">
          {/* All of them, since publishing clears this list. */}
          <ul className="space-y-1.5">
            {weakened.map((one, index) => (
              <li key={index}>
                {one.deleted ? <b className="font-medium">{one.name}</b> : caseLink(one)}:{" "}
                {one.deleted ? "deleted" : one.reasons.join("; ")}
                <span className="block text-xs">
                  {describeActor(one.changedBy)}, <Time value={one.changedAt} />
                </span>
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </div>
  );
}
