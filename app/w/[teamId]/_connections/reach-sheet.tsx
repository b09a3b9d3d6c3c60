"use client";

import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Sheet } from "@/app/_ui/dialog";
import { RefusalNotice } from "@/app/_ui/notice";
import { ListSkeleton } from "@/app/_ui/states";
import { useAct } from "@/app/_ui/use-act";
import type { ResultOf } from "@/lib/operations/catalogue";
import { Reach } from "./reach";

/** Asks each time that it opens, so that it shows the rules as they stand. */
export function ReachSheet({ connectionId, name }: { connectionId: string; name: string }) {
  const [described, setDescribed] = useState<ResultOf<"describe_connection">>();
  const { run, pending, error } = useAct("describe_connection", { onDone: setDescribed, refresh: false });
  return (
    <Sheet
      onOpenChange={(open) => open && run({ connectionId })}
      trigger={
        <Button size="sm" variant="ghost" aria-label={`What can this do? ${name}`}>
          What can this do?
        </Button>
      }
      title={`What “${name}” can do`}
      description="Worked out from the rules that its calls meet."
    >
      <RefusalNotice error={error} />
      {pending ? <ListSkeleton /> : !error && described && <Reach {...described} />}
    </Sheet>
  );
}
