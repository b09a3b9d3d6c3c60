import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";
import { shorten } from "./values";

export function Code({ children }: { children: ReactNode }) {
  return <code className="rounded bg-hover px-1 py-px font-mono text-xs wrap-anywhere">{children}</code>;
}

/** `children`, if given, is `text` with its colours. */
export function CodeBlock({ label, text, children }: { label: string; text: string; children?: ReactNode }) {
  return (
    <div className="min-w-0 rounded-lg border bg-subtle">
      <div className="flex items-center justify-between gap-2 pt-1 pr-1 pl-3 text-xs font-medium text-muted">
        {label}
        <CopyButton text={text} what={label} />
      </div>
      <pre
        tabIndex={0}
        role="group"
        aria-label={label}
        className="max-h-80 overflow-auto rounded-b-lg px-3 pb-3 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere"
      >
        {children ?? shorten(text)}
      </pre>
    </div>
  );
}

const TOKEN = /("(?:[^"\\]|\\.)*":?|-?\d[\d.e+-]*|true|false|null)/;
/** Past this many characters, an element for each token would slow the page. */
const MOST_COLOURED = 20_000;

const colourOf = (token: string) => (token.endsWith(":") ? "text-ink" : token[0] === '"' ? "text-good" : "text-info");

export function JsonView({ label, value }: { label: string; value: unknown }) {
  const text = JSON.stringify(value ?? null, null, 2);
  if (text.length > MOST_COLOURED) return <CodeBlock label={label} text={text} />;
  return (
    <CodeBlock label={label} text={text}>
      {text.split(TOKEN).map((part, index) =>
        index % 2 ? (
          <span key={index} className={colourOf(part)}>
            {part}
          </span>
        ) : (
          part
        ),
      )}
    </CodeBlock>
  );
}
