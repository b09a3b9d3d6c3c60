// A workflow and its cases as the server has them.
import pLimit from "p-limit";
import { workflowSpecIn } from "@/lib/cases/spec";
import { SetupError } from "@/lib/config";
import type { Definition } from "@/lib/engine/definition";
import { everyPage, type Server } from "../remote/server";
import { type Base, type CaseContent, digestOfCase } from "./format";

const CALLS_AT_ONCE = 8;

export interface RemoteCase {
  id: number;
  name: string;
  version: number;
  updatedAt: string;
  /** Null where the case holds data that this token may not read. */
  digest: string | null;
  content(): Promise<CaseContent>;
}

export interface RemoteWorkflow {
  workflowId: string;
  revision: number;
  definition: Definition;
  cases: RemoteCase[];
}

export async function fetchCase({ call }: Server, caseId: number): Promise<RemoteCase> {
  const { id, name, description, version, updatedAt, ...rest } = await call("get_test_case", { caseId });
  const spec = workflowSpecIn(rest);
  const content = spec && { name, description, spec };
  const hidden = `The case “${name}” holds data that this token may not read.`;
  return {
    ...{ id, name, version, updatedAt },
    digest: content && digestOfCase(content),
    content: () => (content ? Promise.resolve(content) : Promise.reject(new SetupError(hidden))),
  };
}

export async function fetchDefinition({ call }: Server, workflowId: string) {
  const { revision, definition } = await call("get_workflow", { workflowId });
  // Only MCP has a response budget.
  return { workflowId, revision, definition: definition as Definition };
}

/** A case that has not changed since `base` is fetched only when its content is needed. */
export async function fetchWorkflow(server: Server, workflowId: string, base?: Base): Promise<RemoteWorkflow> {
  const [workflow, heads] = await Promise.all([
    fetchDefinition(server, workflowId),
    everyPage((page) => server.call("get_test_cases", { workflowId, ...page })),
  ]);
  const cases = await pLimit(CALLS_AT_ONCE).map(heads, ({ id, name, version, updatedAt }) => {
    const known = base?.cases[id];
    if (known?.updatedAt !== updatedAt) return fetchCase(server, id);
    const content = async () => (await fetchCase(server, id)).content();
    return { id, name, version, updatedAt, digest: known.digest, content };
  });
  return { ...workflow, cases };
}
