"use client";

import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Close, Prompt } from "@/app/_ui/dialog";
import { Notice, RefusalNotice, TestOutcome } from "@/app/_ui/notice";
import { useAct } from "@/app/_ui/use-act";
import type { ResultOf } from "@/lib/operations/catalogue";

export function ConnectionTest({ name }: { name: string }) {
  const [result, setResult] = useState<ResultOf<"test_integration">>();
  const { run, pending, error } = useAct("test_integration", { onDone: setResult, refresh: false });
  return (
    <Prompt
      trigger={
        <Button size="sm" aria-label={`Test ${name}`} onClick={() => run({ name })}>
          Test
        </Button>
      }
      title={`Test of ${name}`}
      description="Greenroom only signs in. It sends no message and changes nothing."
    >
      <div role="status" className="space-y-2">
        {pending && <Notice tone="neutral" title="Connecting…" />}
        {!pending && !error && result && (
          <>
            <TestOutcome {...result} />
            {result.warnings.map((warning) => (
              <Notice key={warning} tone="warn" title={warning} />
            ))}
          </>
        )}
        <RefusalNotice error={error} />
      </div>
      <div className="mt-4 flex justify-end">
        <Close>Close</Close>
      </div>
    </Prompt>
  );
}
