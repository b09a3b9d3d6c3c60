"use client";

import { LoaderCircle, Search, X } from "lucide-react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useOptimistic, useRef, useTransition } from "react";
import { Button } from "./button";
import { Input, Select } from "./field";
import { withQuery } from "./query";

type Values = Record<string, string>;

const Filters = createContext<{ values: Values; set(name: string, value: string): void }>({ values: {}, set() {} });

interface BarProps {
  children: ReactNode;
  actions?: ReactNode;
  /** The page's other values in the URL, which are no filters. */
  others?: string[];
  /** A value that says where the list is, such as a version. It is no filter, and outlasts Clear. */
  scope?: string;
}

/** Its filters live in the URL. Changing one goes back to the first page. */
export function FilterBar({ children, actions, others = [], scope = "" }: BarProps) {
  const [router, path] = [useRouter(), usePathname()];
  const { cursor: _cursor, ...inUrl } = Object.fromEntries(useSearchParams());
  const [values, show] = useOptimistic(inUrl);
  const [pending, startTransition] = useTransition();
  const go = (next: Values) =>
    startTransition(() => {
      show(next);
      router.replace(withQuery(path, next), { scroll: false });
    });
  return (
    <div role="search" aria-label="Filters" className="flex flex-wrap items-center gap-2">
      <Filters value={{ values, set: (name, value) => go({ ...values, [name]: value }) }}>{children}</Filters>
      {Object.entries(values).some(([name, value]) => value && name !== scope && !others.includes(name)) && (
        <Button variant="ghost" onClick={() => go({ [scope]: values[scope] ?? "" })}>
          <X />
          Clear
        </Button>
      )}
      {pending && <LoaderCircle className="size-4 animate-spin text-muted" />}
      {actions && <div className="ml-auto flex gap-2">{actions}</div>}
    </div>
  );
}

export function useFilter(name: string) {
  const { values, set } = use(Filters);
  return [values[name] ?? "", (value: string) => set(name, value)] as const;
}

export const FILTER_WIDTH = "max-sm:grow max-sm:basis-2/5 sm:max-w-44";

interface FilterProps {
  name: string;
  label: string;
}

/** `all` words the choice of no filter, such as "Any status". */
export function SelectFilter(props: FilterProps & { all: string; options: { value: string; label: string }[] }) {
  const { name, label, all, options } = props;
  const [value, set] = useFilter(name);
  return (
    <Select
      aria-label={label}
      className={`${FILTER_WIDTH} sm:*:field-sizing-content`}
      value={value}
      onChange={(event) => set(event.target.value)}
    >
      <option value="">{all}</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
      {value && !options.some((option) => option.value === value) && <option value={value}>Other</option>}
    </Select>
  );
}

/** Typing goes to the URL after a pause, and the URL comes back to the box unless someone is typing in it. */
function useTypedFilter(name: string) {
  const [value, set] = useFilter(name);
  const ref = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  const latest = useRef(set);
  useEffect(() => void (latest.current = set));
  useEffect(() => () => clearTimeout(timer.current), []);
  useEffect(() => {
    if (ref.current && ref.current !== document.activeElement) ref.current.value = value;
  }, [value]);
  function onChange() {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => latest.current(ref.current?.value ?? ""), 200);
  }
  return { ref, defaultValue: value, onChange };
}

export function SearchFilter({ name, label }: FilterProps) {
  return (
    <div className="relative max-sm:grow sm:w-64">
      <Search className="pointer-events-none absolute top-2 left-2.5 size-4 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} className="pl-8" {...useTypedFilter(name)} />
    </div>
  );
}

function DayFilter({ name, label }: FilterProps) {
  return (
    <label className="flex min-w-0 items-center gap-1.5 max-sm:flex-1">
      <span className="shrink-0 text-xs text-muted">{label}</span>
      <Input type="date" className="min-w-0 max-sm:px-1.5 sm:w-34" {...useTypedFilter(name)} />
    </label>
  );
}

/** `from` and `to`, which stay on one line. */
export const PeriodFilter = () => (
  <div className="flex min-w-0 gap-2 max-sm:w-full">
    <DayFilter name="from" label="From" />
    <DayFilter name="to" label="To" />
  </div>
);
