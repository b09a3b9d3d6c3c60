"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button, ButtonLink } from "@/app/_ui/button";
import { Sheet } from "@/app/_ui/dialog";
import { FileDrop } from "@/app/_ui/file-drop";
import { count } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { tooLarge } from "@/app/_ui/too-large";
import { unanswered } from "@/app/_ui/use-act";
import { pagesOf } from "@/lib/links";
import type { Answer } from "@/lib/transports/answer";
import { type Imported, importForm } from "./actions";
import { Unsupported } from "./unsupported";

const send = async (teamId: string, file: File) =>
  tooLarge(file, "Remove its indentation.") ?? importForm(teamId, file, file.name).catch(unanswered);

interface Upload {
  file: File;
  answer?: Answer<Imported>;
}

function Outcome({ teamId, file: { name }, answer }: Upload & { teamId: string }) {
  if (!answer) return <Notice tone="neutral" title={`Importing ${name}…`} />;
  if (!answer.ok)
    return (
      <Notice tone="bad" title={`${name} was not imported`}>
        {answer.error.message} {answer.error.hint}
      </Notice>
    );
  const { formId, problemCount, unsupported = [] } = answer.result;
  const open = (
    <ButtonLink size="sm" prefetch={false} href={pagesOf(teamId).form(formId)} aria-label={`Open ${name}`}>
      Open
    </ButtonLink>
  );
  return (
    <>
      <Notice tone="good" title={`Imported ${name}`} action={open}>
        {problemCount > 0 && `It has ${count(problemCount, "warning")}.`}
      </Notice>
      <Unsupported parts={unsupported} />
    </>
  );
}

function Importer({ teamId }: { teamId: string }) {
  const router = useRouter();
  const [uploads, setUploads] = useState<Upload[]>([]);
  async function take(files: File[]) {
    setUploads((all) => [...all, ...files.map((file) => ({ file }))]);
    for (const file of files) {
      const answer = await send(teamId, file);
      setUploads((all) => all.map((one) => (one.file === file ? { file, answer } : one)));
    }
    router.refresh();
  }
  return (
    <>
      <FileDrop label="Drop JSON files here" accept=".json,.txt,application/json" multiple onFiles={take} />
      <ul aria-live="polite" className="space-y-3">
        {uploads.map((upload, index) => (
          <li key={index} className="space-y-1">
            <Outcome teamId={teamId} {...upload} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function ImportForms({ teamId }: { teamId: string }) {
  const trigger = (
    <Button>
      <Upload />
      Import
    </Button>
  );
  return (
    <Sheet
      title="Import forms"
      description="From the Digital Form Builder, DEFRA Forms or Greenroom. Each file becomes a new form."
      trigger={trigger}
    >
      <Importer teamId={teamId} />
    </Sheet>
  );
}
