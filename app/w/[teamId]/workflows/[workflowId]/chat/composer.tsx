"use client";

import { ArrowUp, Square } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { Textarea } from "@/app/_ui/field";

interface Props {
  message: string;
  onChange(message: string): void;
  busy: boolean;
  onSend(): void;
  onStop(): void;
  /** Options, beside the button. */
  children: ReactNode;
  /** More fields, above it. */
  fields: ReactNode;
}

/** Enter sends, and Shift+Enter starts a new line. */
export function Composer({ message, onChange, busy, onSend, onStop, fields, children }: Props) {
  return (
    <form
      method="post"
      className="space-y-2 border-t p-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy && message.trim()) onSend();
      }}
    >
      {fields}
      <Textarea
        aria-label="Message"
        placeholder="Write a message"
        rows={2}
        className="field-sizing-content max-h-40 min-h-14 resize-none"
        value={message}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        {children}
        {busy ? (
          <Button key="stop" onClick={onStop}>
            <Square />
            Stop
          </Button>
        ) : (
          <Button key="send" type="submit" variant="primary">
            <ArrowUp />
            Send
          </Button>
        )}
      </div>
    </form>
  );
}
