// The cells and columns that the rankings share.
import { ArrowDownRight, ArrowUpRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatNumber } from "@/app/_ui/format";
import type { Column } from "@/app/_ui/table";
import { Time } from "@/app/_ui/time";
import type { Test } from "@/lib/insights/tests";
import { describeMove, pointsMoved } from "@/lib/insights/wording";
import { TestMenu } from "../_tests/test-menu";
import { TestName } from "../_tests/test-name";
import { linksOf, type Scope } from "../scope";

export const Muted = ({ children = "–" }: { children?: ReactNode }) => <span className="text-muted">{children}</span>;

export const RowsLink = ({ href, children }: { href: string; children: ReactNode }) => (
  <Link href={href} prefetch={false} className="link inline-block min-w-6 py-0.5">
    {children}
  </Link>
);

/** A number that opens the rows which it counts. */
export const Counted = ({ value, href }: { value: number; href: string }) =>
  value === 0 ? <Muted>0</Muted> : <RowsLink href={href}>{formatNumber(value)}</RowsLink>;

/** How a rate moved since the period before: in a sentence, or `brief`ly in points. */
export function Move({ rate, before, brief }: { rate: number | null; before: number | null; brief?: boolean }) {
  const points = pointsMoved(rate, before);
  const words = describeMove(rate, before);
  if (!points) return <Muted>{brief ? (points ?? "–") : words}</Muted>;
  const Arrow = points > 0 ? ArrowUpRight : ArrowDownRight;
  return (
    <span className={`inline-flex items-center gap-0.5 font-medium ${points > 0 ? "text-good" : "text-bad"}`}>
      <Arrow className="size-3.5 shrink-0" />
      {brief ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : words}
    </span>
  );
}

export const testColumn = (scope: Scope): Column<Test> => ({
  header: "Test",
  cell: (test) => <TestName test={test} href={linksOf(scope).test(test.testId)} />,
});

export const ownerColumn: Column<Pick<Test, "owner">> = {
  header: "Owner",
  className: "wrap-anywhere",
  cell: ({ owner }) => owner ?? <Muted>No one</Muted>,
};

export const menuColumn: Column<Test> = {
  header: "Actions",
  unlabelled: true,
  align: "right",
  className: "w-px max-md:absolute max-md:top-2 max-md:right-2 max-md:w-auto md:pl-0!",
  cell: (test) => <TestMenu test={test} />,
};

export const dayColumn = <Key extends string>(header: string, key: Key): Column<Record<Key, string | null>> => ({
  header,
  className: "whitespace-nowrap",
  cell: (row) => (row[key] ? <Time value={row[key]} style="day" /> : <Muted />),
});

/** In place of a table with no rows, where that is no call to act. */
export const Nothing = ({ children }: { children: ReactNode }) => (
  <p className="px-4 py-5 text-center text-muted">{children}</p>
);
