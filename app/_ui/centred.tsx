import type { ReactNode } from "react";
import { Card } from "./page";

interface Props {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** The whole of a page outside a workspace. */
export function CentredPage({ title, description, wide, children }: Props) {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center bg-canvas px-4 pt-10 pb-[12vh]">
      <div className={wide ? "w-full max-w-lg" : "w-full max-w-sm"}>
        <div className="mb-6 text-center">
          <img src="/icon.svg" alt="Greenroom" width={40} height={40} className="mx-auto mb-5" />
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {description && <p className="mt-1.5 text-balance text-muted">{description}</p>}
        </div>
        {children && <Card className="space-y-4 p-6 shadow-control">{children}</Card>}
      </div>
    </main>
  );
}
