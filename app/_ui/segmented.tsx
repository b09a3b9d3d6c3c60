import Link from "next/link";

/** A choice that lives in the URL, such as a range. */
export function Segmented({
  label,
  options,
}: {
  label: string;
  options: { label: string; href: string; current: boolean }[];
}) {
  return (
    <nav aria-label={label} className="inline-flex rounded-lg bg-hover p-0.5">
      {options.map((option) => (
        <Link
          key={option.label}
          href={option.href}
          scroll={false}
          prefetch={false}
          aria-current={option.current || undefined}
          className="flex h-7 items-center rounded-md px-2.5 text-xs font-medium text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-control"
        >
          {option.label}
        </Link>
      ))}
    </nav>
  );
}
