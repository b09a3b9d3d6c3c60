import { z } from "zod";
import type { Transaction } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import type { Permission } from "@/lib/access/permissions";
import type { Caller } from "@/lib/access/seat";
import type { Action, Happening } from "@/lib/activity/entry";
import { record } from "@/lib/activity/record";
import * as fields from "@/lib/fields";
import type { JsonObject } from "@/lib/json";

/** `admin` reaches the dashboard and REST, never MCP. */
export const TOOLSETS = ["workflows", "runs", "cases", "journeys", "plans", "insights", "admin"] as const;
export type Toolset = (typeof TOOLSETS)[number];

const teamId = fields.id("From list_teams. Needed only where the connection spans workspaces.").optional();

type Input<Shape extends z.ZodRawShape> = z.ZodObject<Shape, z.core.$strict>;

interface Description<Name extends string> {
  name: Name;
  toolset: Toolset;
  /** An imperative, which also completes "tried to …" in the log: "Create a workflow". */
  title: string;
  /** Says which tool supplies each ID. */
  description: string;
  permission: Permission;
  /** It is about all of the caller's workspaces, so it needs no `teamId`. */
  spansWorkspaces?: true;
  /** It can remove or overwrite something for good, here or outside. */
  destructive?: true;
  /** It can reach services outside Greenroom. */
  callsOut?: true;
  /** Constants that stand beside `result` in its REST reply. */
  envelope?: JsonObject;
}

interface Spec<Name extends string, Shape extends z.ZodRawShape, Output extends z.ZodObject> extends Description<Name> {
  input: Shape;
  output: Output;
}

export interface Context {
  caller: Caller;
  /** The caller's seat in each workspace that they reach. */
  seats: Caller[];
  /** Names the run that the call waits for, to a door that reports progress. */
  onRun?: (executionId: string) => void;
  /** The operations that some seats may call. It is handed in because the catalogue imports every operation. */
  callableBy(seats: Caller[]): Operation[];
}

export interface Operation<
  Name extends string = string,
  In extends z.ZodObject = z.ZodObject,
  Out extends z.ZodObject = z.ZodObject,
> extends Description<Name> {
  input: In;
  output: Out;
  /** Null for an operation that only reads. */
  action: Action | null;
  perform(context: Context, input: z.output<In>): Promise<z.output<Out>>;
}

type Handler<Extra, Shape extends z.ZodRawShape, Result> = (
  context: Context & Extra,
  input: z.output<Input<Shape>>,
) => Promise<Result>;

/** An operation that holds no transaction, because it waits or calls out. One with an action logs its own entry. */
export function defineTask<const Name extends string, Shape extends z.ZodRawShape, Output extends z.ZodObject>(
  spec: Spec<Name, Shape, Output> & { action: Action | null; handle: Handler<object, Shape, z.output<Output>> },
): Operation<Name, Input<Shape>, Output> {
  const { handle, input, ...rest } = spec;
  return { ...rest, input: z.strictObject({ ...input, teamId }) as unknown as Input<Shape>, perform: handle };
}

/** An operation that only reads, in a transaction that sees the caller's workspace alone. */
export function defineQuery<const Name extends string, Shape extends z.ZodRawShape, Output extends z.ZodObject>(
  spec: Spec<Name, Shape, Output> & { handle: Handler<{ tx: Transaction }, Shape, z.output<Output>> },
) {
  return defineTask<Name, Shape, Output>({
    ...spec,
    action: null,
    handle: (context, input) =>
      inWorkspace(context.caller.workspace.id, (tx) => spec.handle({ ...context, tx }, input)),
  });
}

export interface Change<Result> {
  result: Result;
  /** Null only where nothing changed. */
  entry: Happening | null;
  /** Work that must not start before the change is committed. */
  afterCommit?(): void;
}

/** Commits a change with its activity entry. A task calls it itself where it must first wait for something. */
export async function commit<Result>(
  caller: Caller,
  { name: tool, action }: { name: string; action: Action },
  make: (tx: Transaction) => Promise<Change<Result>>,
) {
  const change = await inWorkspace(caller.workspace.id, async (tx) => {
    const made = await make(tx);
    if (made.entry) await record(tx, caller, { ...made.entry, action, tool });
    return made;
  });
  change.afterCommit?.();
  return change.result;
}

/** An operation that changes something. The change and its activity entry commit together. */
export function defineChange<const Name extends string, Shape extends z.ZodRawShape, Output extends z.ZodObject>(
  spec: Spec<Name, Shape, Output> & {
    action: Action;
    handle: Handler<{ tx: Transaction }, Shape, Change<z.output<Output>>>;
  },
) {
  return defineTask<Name, Shape, Output>({
    ...spec,
    handle: (context, input) => commit(context.caller, spec, (tx) => spec.handle({ ...context, tx }, input)),
  });
}
