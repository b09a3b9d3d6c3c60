"use client";

import clsx from "clsx";
import dynamic from "next/dynamic";
import type { GraphProps } from "./model";

const Flow = dynamic(() => import("./flow"), { ssr: false });

/** Any directed graph, laid out from top to bottom. Arrow keys move between its nodes. */
export function Graph({ className = "h-112 rounded-xl border", ...graph }: GraphProps) {
  const dots = "bg-[radial-gradient(var(--color-edge)_1px,transparent_0)] bg-size-[20px_20px]";
  return (
    <div className={clsx("relative isolate min-w-0 overflow-hidden bg-canvas", dots, className)}>
      <Flow {...graph} />
    </div>
  );
}
