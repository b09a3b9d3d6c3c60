import type { ReactNode } from "react";

/** One row of a card: what a button does, and the button. */
export function ActionRow({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3 p-4">
      <div className="min-w-0 flex-1 basis-64">
        <h3 className="font-medium">{title}</h3>
        <p className="mt-0.5 text-muted">{children}</p>
      </div>
      {action}
    </div>
  );
}
