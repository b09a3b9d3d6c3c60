"use client";

import clsx from "clsx";
import { FileUp } from "lucide-react";
import { useState } from "react";

interface Props {
  label: string;
  accept: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

/** A file input that covers its whole box, so that the browser itself handles a drop, a click and the keyboard. */
export function FileDrop({ label, onFiles, ...input }: Props) {
  const [over, setOver] = useState(false);
  return (
    <label
      className={clsx(
        "relative flex flex-col items-center gap-1 rounded-lg border border-dashed px-4 py-8 text-center outline-accent transition-colors hover:bg-hover has-focus-visible:outline-2",
        over ? "border-accent bg-hover" : "border-control",
      )}
    >
      <FileUp className="mb-1 size-5 text-muted" />
      <span className="font-medium">{label}</span>
      <span className="text-xs text-muted">or choose from your computer</span>
      <input
        type="file"
        {...input}
        className="absolute inset-0 cursor-pointer opacity-0"
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that choosing the same file again, once it is corrected, counts as a change.
          target.value = "";
        }}
      />
    </label>
  );
}
