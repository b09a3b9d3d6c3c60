"use client";

import { Play } from "lucide-react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { count } from "@/app/_ui/format";
import { withQuery } from "@/app/_ui/query";
import { useAction, useRefusalToast } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import { runCases, type RunQuestion, type RunRequest } from "./actions";

/** Runs one case, or all. Where any would execute, it asks first. */
export function RunButton({ workflowId, only }: { workflowId: string; only?: { id: number; name: string } }) {
  const [router, path, query, { teamId }] = [useRouter(), usePathname(), useSearchParams(), useWorkspace()];
  const [question, setQuestion] = useState<RunQuestion>();
  const { run, pending, error } = useAction((request: RunRequest) => runCases({ teamId, workflowId, ...request }), {
    onDone(result) {
      if ("real" in result) return setQuestion(result);
      setQuestion(undefined);
      router.replace(withQuery(path, { ...Object.fromEntries(query), batch: result.batchId }), { scroll: false });
    },
  });
  useRefusalToast(error);
  const caseIds = only && [only.id];
  const { real = [], previewIds = [] } = question ?? {};
  return (
    <>
      <Button
        {...(only ? { size: "sm", "aria-label": `Run ${only.name}` } : { variant: "primary" })}
        busy={pending}
        onClick={() => run({ caseIds })}
      >
        {!pending && <Play />}
        {only ? "Run" : "Run all"}
      </Button>
      <Prompt
        open={question !== undefined}
        onOpenChange={() => setQuestion(undefined)}
        title={`Run ${count(real.length, "case")} for real?`}
        description="This is not a preview. Every write that is not mocked is really sent and cannot be undone, and the runs use credits."
      >
        <ul className="mb-4 list-disc space-y-1 pl-5">
          {real.map(({ id, name }) => (
            <li key={id}>{name}</li>
          ))}
        </ul>
        <DialogActions>
          {previewIds.length > 0 && (
            <Button disabled={pending} onClick={() => run({ caseIds: previewIds })}>
              Only previews
            </Button>
          )}
          <Button variant="danger" busy={pending} onClick={() => run({ caseIds, agreed: real.map(({ id }) => id) })}>
            Run for real
          </Button>
        </DialogActions>
      </Prompt>
    </>
  );
}
