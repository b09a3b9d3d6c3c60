import clsx from "clsx";
import { Lock, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "./button";
import { Card } from "./page";

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
  /** `h1` where this is all that the page holds. */
  as?: "p" | "h1";
}

export function EmptyState({ icon: Icon, title, children, action, as: Title = "p" }: Props) {
  return (
    <div className="flex flex-col items-center px-6 py-12 text-center">
      <div className="mb-3 grid size-10 place-items-center rounded-xl border bg-subtle text-muted">
        <Icon className="size-5" strokeWidth={1.75} />
      </div>
      <Title className="font-medium">{title}</Title>
      {children && <p className="mt-1 max-w-sm text-balance text-muted">{children}</p>}
      {action && <div className="mt-4 flex gap-2">{action}</div>}
    </div>
  );
}

/** A list's other empty state. `clear` is the page's path without its filters. */
export function NoMatches({ noun, clear }: { noun: string; clear: string }) {
  return (
    <EmptyState icon={SearchX} title={`No ${noun} match`} action={<ButtonLink href={clear}>Show all</ButtonLink>}>
      Try fewer filters.
    </EmptyState>
  );
}

/** `what` completes "Only admins can …". */
export function AdminsOnly({ what }: { what: string }) {
  return (
    <Card>
      <EmptyState icon={Lock} title={`Only admins can ${what}`}>
        Ask an admin of this workspace if you need to.
      </EmptyState>
    </Card>
  );
}

export function Skeleton({ className }: { className?: string }) {
  return <div className={clsx("animate-pulse rounded-md bg-hover", className)} />;
}

export function ListSkeleton({ rows = 6 }: { rows?: number }) {
  return (
    <Card role="status" aria-label="Loading" className="divide-y">
      {Array.from({ length: rows }, (_, index) => (
        <div key={index} className="flex h-11 items-center gap-6 px-4">
          <Skeleton className={clsx("h-3", index % 2 ? "w-1/4" : "w-1/3")} />
          <Skeleton className="ml-auto h-3 w-16" />
          <Skeleton className="h-3 w-24" />
        </div>
      ))}
    </Card>
  );
}

/** Under a heading and tabs that stay. */
export const TabSkeleton = () => <ListSkeleton />;

export function PageSkeleton() {
  return (
    <>
      <div className="space-y-3 py-1">
        <Skeleton className="h-5 w-40" />
        <Skeleton className="h-3 w-64" />
      </div>
      <ListSkeleton />
    </>
  );
}
