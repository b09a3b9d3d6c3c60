"use client";

import { CloudAlert } from "lucide-react";
import { Button } from "./button";
import { EmptyState } from "./states";

export function ErrorState({ error, retry }: { error: Error & { digest?: string }; retry(): void }) {
  const action = <Button onClick={() => retry()}>Try again</Button>;
  return (
    <EmptyState as="h1" icon={CloudAlert} title="This page could not be loaded" action={action}>
      {error.digest ? `The server’s log has the cause, under ${error.digest}.` : "Check your connection to the server."}
    </EmptyState>
  );
}
