import Link from "next/link";
import type { ReactNode } from "react";

export function Stats({ children }: { children: ReactNode }) {
  return (
    <div className="grid grid-cols-2 gap-3 max-md:*:last:odd:col-span-2 md:auto-cols-fr md:grid-flow-col md:grid-cols-none">
      {children}
    </div>
  );
}

interface Props {
  label: string;
  value: ReactNode;
  /** The limit that the value counts toward, shown as "of …". */
  of?: string;
  /** The rows behind the number. */
  href?: string;
  children?: ReactNode;
}

export function Stat({ label, value, of, href, children }: Props) {
  const box = "block min-w-0 space-y-1 rounded-xl border p-4";
  const content = (
    <>
      <div className="text-muted">{label}</div>
      <div className="text-2xl font-semibold tracking-tight tabular-nums">
        {value}{" "}
        {of && <span className="text-sm font-normal tracking-normal whitespace-nowrap text-muted">of {of}</span>}
      </div>
      {children && <div className="grid min-h-4 items-center text-xs text-muted">{children}</div>}
    </>
  );
  return href ? (
    <Link href={href} prefetch={false} className={`${box} transition-colors hover:bg-subtle`}>
      {content}
    </Link>
  ) : (
    <div className={box}>{content}</div>
  );
}
