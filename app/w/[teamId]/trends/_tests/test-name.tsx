import { ShieldOff } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/app/_ui/badge";
import { formatDay } from "@/app/_ui/format";
import type { Test } from "@/lib/insights/tests";
import { testName } from "@/lib/insights/wording";

export const placeOf = ({ suite, className, browser }: Test) =>
  [...new Set([suite, className, browser])].filter(Boolean).join(" · ");

const QuarantineBadge = ({ quarantine }: Pick<Test, "quarantine">) =>
  quarantine && (
    <Badge tone="warn" icon={ShieldOff}>
      Quarantined to {formatDay(quarantine.until)}
    </Badge>
  );

export function TestName({ test, href }: { test: Test; href: string }) {
  return (
    <div className="min-w-0 max-md:pr-7 md:min-w-40">
      <div className="flex flex-wrap items-center gap-x-2">
        <Link
          href={href}
          prefetch={false}
          className="line-clamp-2 rounded-xs font-medium wrap-anywhere hover:underline"
        >
          {testName(test)}
        </Link>
        <QuarantineBadge quarantine={test.quarantine} />
      </div>
      <p className="line-clamp-1 text-xs text-muted wrap-anywhere">{placeOf(test)}</p>
    </div>
  );
}
