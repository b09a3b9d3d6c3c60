"use client";

import clsx from "clsx";
import dynamic from "next/dynamic";
import { useState } from "react";

const CodeMirror = dynamic(() => import("./code-mirror"), { ssr: false });

export interface CodeEditorProps {
  language: "json" | "javascript" | "sql";
  /** Names it for a screen reader. Inside a Field, repeat the Field's label. */
  label: string;
  value?: string;
  defaultValue?: string;
  onChange?(text: string): void;
  /** Sends the text with the form around it. */
  name?: string;
  placeholder?: string;
  readOnly?: boolean;
  invalid?: boolean;
  /** The least height, in lines. It grows with its text, and then scrolls. */
  rows?: number;
  /** More words to complete. */
  words?: readonly string[];
}

/** Tab leaves it, as in any field. The editor itself is fetched when the first one is shown. */
export function CodeEditor({ value, defaultValue = "", onChange, name, rows = 4, ...editor }: CodeEditorProps) {
  const [own, setOwn] = useState(defaultValue);
  const text = value ?? own;
  return (
    <div
      style={{ minHeight: `${rows * 1.25 + 0.875}rem` }}
      className={clsx(
        "grid min-w-0 grid-cols-1 rounded-md border shadow-control -outline-offset-1 outline-accent focus-within:outline-2",
        editor.invalid ? "border-bad" : "border-edge border-b-control",
        editor.readOnly ? "bg-subtle" : "bg-surface",
      )}
    >
      <CodeMirror
        {...editor}
        value={text}
        onChange={(typed) => {
          setOwn(typed);
          onChange?.(typed);
        }}
      />
      {name && <input type="hidden" name={name} value={text} />}
    </div>
  );
}
