"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { CodeBlock } from "@/app/_ui/code";
import { Close, DialogActions, Sheet } from "@/app/_ui/dialog";
import { ActForm, Submit } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import type { Grant } from "@/lib/access/grants";
import type { ResultOf } from "@/lib/operations/catalogue";
import { ClientSetup } from "./client-setup";
import { ConnectionFields, readConnection } from "./connection-fields";

/** It lives inside the sheet, so the token is gone from the page once that closes. */
function Steps({ most }: { most: Grant }) {
  const [made, setMade] = useState<ResultOf<"create_connection">>();
  if (!made) {
    return (
      <ActForm name="create_connection" input={readConnection} onDone={setMade}>
        <ConnectionFields most={most} />
        <DialogActions>
          <Submit>Create token</Submit>
        </DialogActions>
      </ActForm>
    );
  }
  return (
    <>
      <Notice tone="good" role="status" title="Your token is ready. Copy it now.">
        It is shown only this once. Anyone who has it can do what this connection may.
      </Notice>
      <CodeBlock label="Token" text={made.token} />
      <ClientSetup mcpUrl={made.mcpUrl} token={made.token} />
      <div className="flex justify-end">
        <Close variant="primary">Done</Close>
      </div>
    </>
  );
}

export function NewToken({ most }: { most: Grant }) {
  const trigger = (
    <Button variant="primary">
      <Plus />
      New token
    </Button>
  );
  return (
    <Sheet
      trigger={trigger}
      title="New token"
      description="It connects one client, which acts in your name."
      deliberate
    >
      <Steps most={most} />
    </Sheet>
  );
}
