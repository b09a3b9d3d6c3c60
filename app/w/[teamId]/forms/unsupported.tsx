import { Code } from "@/app/_ui/code";
import { capitalised, count } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";

const OPEN_UP_TO = 5;

export function Unsupported({ parts }: { parts: { kind: string; id: string; reason: string }[] }) {
  if (parts.length === 0) return null;
  return (
    <Notice tone="warn" title={`${count(parts.length, "part")} cannot be modelled`}>
      <details open={parts.length <= OPEN_UP_TO}>
        <summary className="min-h-6">A scenario that meets one is incomplete, and never passes.</summary>
        <ul className="space-y-1">
          {parts.map(({ kind, id, reason }, index) => (
            <li key={index}>
              {capitalised(kind)} <Code>{id}</Code>: {reason}
            </li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
