"use client";

import { createContext, type ReactNode, use } from "react";

interface CurrentWorkspace {
  /** Undefined on the pages outside a workspace. */
  teamId?: string;
  timeZone: string;
}

const Current = createContext<CurrentWorkspace>({ timeZone: "UTC" });

export const useWorkspace = () => use(Current);

export function WorkspaceProvider({ children, ...workspace }: CurrentWorkspace & { children: ReactNode }) {
  return <Current value={workspace}>{children}</Current>;
}
