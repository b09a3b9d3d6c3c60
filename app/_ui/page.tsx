import clsx from "clsx";
import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import { type ComponentProps, type ReactNode, useId } from "react";

interface Heading {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

type HeaderProps = Heading & { badges?: ReactNode; back?: { href: string; label: string } };

/** The first child of every page. The shell spaces a page's children. */
export function PageHeader({ title, description, actions, badges, back }: HeaderProps) {
  return (
    <header className="flex min-h-8 flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0">
        {back && (
          <Link
            href={back.href}
            className="mb-1.5 -ml-1 inline-flex h-6 items-center rounded text-muted hover:text-ink"
          >
            <ChevronLeft className="size-4" />
            {back.label}
          </Link>
        )}
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h1 className="min-w-0 text-xl font-semibold tracking-tight">{title}</h1>
          {badges}
        </div>
        {description && <p className="mt-1 text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}

export function Section({ title, description, actions, children }: Heading & { children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="min-w-0 space-y-3">
      <div className="flex min-h-7 flex-wrap items-end justify-between gap-x-6 gap-y-2">
        <div className={clsx("min-w-0 flex-1", description ? "basis-56" : "basis-40")}>
          <h2 id={id} className="text-[0.9375rem] font-semibold tracking-tight">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Has no padding of its own: give it `p-4`, or `divide-y` for rows. */
export function Card({ className, ...props }: ComponentProps<"div">) {
  return <div className={clsx("min-w-0 rounded-xl border bg-surface", className)} {...props} />;
}

/** Labelled values. One that is null, undefined or false is left out. */
export function Facts({ facts, className }: { facts: Record<string, ReactNode>; className?: string }) {
  return (
    <dl className={clsx("grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-x-6 gap-y-4", className)}>
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([label, value]) => (
          <div key={label} className="min-w-0">
            <dt className="mb-1 text-xs text-muted">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
