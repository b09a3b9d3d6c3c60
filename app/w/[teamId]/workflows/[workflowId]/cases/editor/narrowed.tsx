import type { CaseSpec } from "@/lib/cases/spec";

type Narrowing = Pick<CaseSpec["mocks"][number], "iterPath" | "item" | "attempt">;

export function Narrowed({ iterPath, item, attempt }: Narrowing) {
  const limits = [
    iterPath && `iteration ${iterPath}`,
    item !== undefined && `item ${item + 1}`,
    attempt && `try ${attempt}`,
  ];
  const words = limits.filter(Boolean).join(", ");
  return words && <p className="col-span-full text-xs text-muted">Only for {words}.</p>;
}
