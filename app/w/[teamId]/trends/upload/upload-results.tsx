"use client";

import clsx from "clsx";
import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type SubmitEvent, useRef, useState } from "react";
import { Button, type ButtonLook } from "@/app/_ui/button";
import { Close, Sheet } from "@/app/_ui/dialog";
import { Field, Input, VERBATIM } from "@/app/_ui/field";
import { FileDrop } from "@/app/_ui/file-drop";
import { Notice } from "@/app/_ui/notice";
import { useWorkspace } from "@/app/_ui/workspace";
import type { ErrorBody } from "@/lib/errors";
import { describeCounts, type UploadCounts } from "@/lib/insights/importers/counts";

type Reply =
  { success: true; result: { counts: UploadCounts; repeated: boolean } } | { success: false; error: ErrorBody };

interface Sent {
  file: File;
  ok: boolean;
  text: string;
}

async function send(file: File, query: URLSearchParams): Promise<Sent> {
  try {
    // eslint-disable-next-line no-restricted-globals -- A report can be far larger than a server action's body.
    const reply = (await (await fetch(`/api/v1/results?${query}`, { method: "POST", body: file })).json()) as Reply;
    if (!reply.success) return { file, ok: false, text: `${reply.error.message} ${reply.error.hint}` };
    const { counts, repeated } = reply.result;
    return {
      file,
      ok: true,
      text: `${describeCounts(counts)}.${repeated ? " Uploaded before, so counted once." : ""}`,
    };
  } catch {
    return { file, ok: false, text: "The file could not be read, or the server did not answer. Try again." };
  }
}

function UploadForm({ onSent }: { onSent(): void }) {
  const { teamId } = useWorkspace();
  const [files, setFiles] = useState<File[]>([]);
  const [sent, setSent] = useState<Sent[]>([]);
  const [busy, setBusy] = useState(false);

  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const query = new URLSearchParams([...new FormData(event.currentTarget), ["teamId", teamId]] as string[][]);
    setBusy(true);
    setSent([]);
    for (const file of files) {
      const outcome = await send(file, query);
      setSent((earlier) => [...earlier, outcome]);
      if (outcome.ok) setFiles((waiting) => waiting.filter((other) => other !== file));
    }
    setBusy(false);
    onSent();
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      <Field label="Source" hint="Where the results come from, such as web-unit. Use the same name every time.">
        <Input name="source" required maxLength={120} {...VERBATIM} />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Branch" hint="Empty for the main branch.">
          <Input name="branch" {...VERBATIM} />
        </Field>
        <Field label="Commit" hint="Optional. It finds flaky tests.">
          <Input name="commit" {...VERBATIM} />
        </Field>
      </div>
      <FileDrop label="Drop JUnit XML or CTRF JSON files here" accept=".xml,.json" multiple onFiles={setFiles} />
      <p className={clsx("wrap-anywhere text-muted", files.length === 0 && "hidden")}>
        {files.map(({ name }) => name).join(", ")}
      </p>
      <div role="status" className="space-y-2">
        {sent.map(({ file, ok, text }, index) => (
          <Notice key={index} tone={ok ? "good" : "bad"} title={file.name}>
            {text}
          </Notice>
        ))}
      </div>
      <div className="flex justify-end gap-2">
        <Close>{sent.length > 0 ? "Done" : "Cancel"}</Close>
        <Button type="submit" variant="primary" busy={busy} disabled={files.length === 0}>
          Upload
        </Button>
      </div>
    </form>
  );
}

export function UploadResults(look: ButtonLook) {
  const router = useRouter();
  const isOpen = useRef(false);
  // The first results replace the empty page that holds this sheet, so the page waits until its answers are read.
  const refreshIfClosed = () => !isOpen.current && router.refresh();
  function toggle(open: boolean) {
    isOpen.current = open;
    refreshIfClosed();
  }
  return (
    <Sheet
      onOpenChange={toggle}
      title="Upload results"
      description="Reports from any test runner join your trends. From CI, use greenroom upload."
      trigger={
        <Button {...look}>
          <Upload /> Upload results
        </Button>
      }
    >
      <UploadForm onSent={refreshIfClosed} />
    </Sheet>
  );
}
