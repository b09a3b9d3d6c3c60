"use client";

import { GitCompareArrows, History, ListOrdered, Radio, Tag } from "lucide-react";
import Link from "next/link";
import { Confirm, DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { MenuItem, RowMenu } from "@/app/_ui/menu";
import { withQuery } from "@/app/_ui/query";
import { useAsking } from "@/app/_ui/use-asking";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { useWorkflow } from "../_header/current";
import { PublishDialog } from "../_header/publish-dialog";

export type Revision = ResultOf<"list_revisions">["items"][number];

export function RevisionMenu({
  revision,
  label,
  live,
  comparing,
}: Revision & { comparing(from: number, to: number): string }) {
  const { teamId, workflow, may } = useWorkflow();
  const { workflowId, liveRevision, revision: newest } = workflow;
  const { asking, ask, close, shownFor } = useAsking<"label" | "restore" | "publish">();
  return (
    <>
      <RowMenu name={`revision ${revision}`}>
        <MenuItem asChild>
          <Link href={withQuery(pagesOf(teamId).workflow(workflowId), { revision })}>
            <ListOrdered />
            See its steps
          </Link>
        </MenuItem>
        {liveRevision !== null && !live && (
          <MenuItem asChild>
            <Link href={comparing(liveRevision, revision)}>
              <GitCompareArrows />
              Compare with Live
            </Link>
          </MenuItem>
        )}
        {may.edit && (
          <MenuItem onSelect={() => ask("label")}>
            <Tag />
            Label
          </MenuItem>
        )}
        {may.edit && revision < newest && (
          <MenuItem onSelect={() => ask("restore")}>
            <History />
            Restore as a draft
          </MenuItem>
        )}
        {may.operate && !live && (
          <MenuItem onSelect={() => ask("publish")}>
            <Radio />
            Publish
          </MenuItem>
        )}
      </RowMenu>
      <Prompt
        {...shownFor("label")}
        title={`Label revision ${revision}`}
        description="A few words to find it by. Leave it empty for none."
      >
        <ActForm
          name="label_revision"
          input={({ text }) => ({ workflowId, revision, label: text("label").trim() || null })}
          onDone={close}
        >
          <Field label="Label" name="label">
            <Input defaultValue={label ?? ""} maxLength={80} autoComplete="off" />
          </Field>
          <DialogActions>
            <Submit>Save</Submit>
          </DialogActions>
        </ActForm>
      </Prompt>
      <Confirm
        {...shownFor("restore")}
        name="restore_revision"
        input={{ workflowId, revision, baseRevision: newest }}
        title={`Restore revision ${revision}?`}
        description={`A copy of it becomes the newest draft, after revision ${newest}. No revision is lost, and what is Live does not change.`}
        confirm="Restore"
        success={`The newest revision now matches revision ${revision}`}
      />
      {asking === "publish" && <PublishDialog revision={revision} onClose={close} />}
    </>
  );
}
