// How a plan's cases run. An execution keeps a copy, so that a rerun repeats it.
import type { Caller } from "@/lib/access/seat";
import { type Actor, actorOf, type Door } from "@/lib/activity/entry";
import type { Target } from "@/lib/cases/types/kind";

export interface Settings {
  parallelNodes: number;
  pageTimeout: number;
  elementTimeout: number;
  retries: number;
  baseUrl: string | null;
  variables: Record<string, string>;
  knowledgeId: string;
  personaId: string;
}

export const [NO_KNOWLEDGE, DEFAULT_PERSONA] = ["none", "default"];

export const DEFAULT_SETTINGS: Settings = {
  parallelNodes: 1,
  pageTimeout: 30,
  elementTimeout: 30,
  retries: 0,
  baseUrl: null,
  variables: {},
  knowledgeId: NO_KNOWLEDGE,
  personaId: DEFAULT_PERSONA,
};

export interface NamedTarget extends Target {
  title: string;
}

/** A target, and the suites that run on it. */
export interface Device extends NamedTarget {
  suiteIds: number[];
}

/** Whose seat an execution runs in. The seat itself is read afresh for each case. */
export interface Starter {
  userId: string;
  connectionId: string | null;
  actor: Actor;
  door: Door;
  address: string | null;
}

export const starterOf = (caller: Caller): Starter => ({
  userId: caller.user.id,
  connectionId: caller.connection?.id ?? null,
  actor: actorOf(caller),
  door: caller.door,
  address: caller.address,
});
