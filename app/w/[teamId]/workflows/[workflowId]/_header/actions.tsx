"use client";

import { CircleOff, Ellipsis, Lock, LockOpen, Radio, Trash2 } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { warnUntilDismissed } from "@/app/_ui/toasts";
import { useAsking } from "@/app/_ui/use-asking";
import { pagesOf } from "@/lib/links";
import { openDraftOf } from "../_builder/draft/open";
import { useWorkflow } from "./current";
import { PublishDialog } from "./publish-dialog";

type Question = "unpublish" | "visibility" | "delete";

export function WorkflowActions() {
  const { teamId, workflow, may } = useWorkflow();
  const { workflowId, name, liveRevision } = workflow;
  const router = useRouter();
  const [publishing, setPublishing] = useState<number>();
  const { ask, shownFor } = useAsking<Question>();
  // The Steps tab can show an older revision.
  const asked = Number(useSearchParams().get("revision"));
  const shown = Number.isInteger(asked) && asked >= 1 && asked < workflow.revision ? asked : workflow.revision;
  const visibility = workflow.private ? "Share with the workspace" : "Make private";
  if (!may.operate) return null;

  /** What is on the canvas is what gets published, so an edit that still waits is saved first. */
  async function publish() {
    const draft = shown === workflow.revision ? openDraftOf(workflowId) : undefined;
    const revision = draft ? await draft.flush() : shown;
    if (revision) setPublishing(revision);
    else toast.error("Your last edit is not saved, so it cannot be published yet.");
  }

  return (
    <>
      {shown !== liveRevision && (
        <Button variant="primary" onClick={publish}>
          <Radio />
          Publish
        </Button>
      )}
      <Menu
        align="end"
        trigger={
          <Button aria-label="More actions">
            <Ellipsis />
          </Button>
        }
      >
        {liveRevision !== null && (
          <MenuItem onSelect={() => ask("unpublish")}>
            <CircleOff />
            Unpublish
          </MenuItem>
        )}
        {may.hide && (
          <MenuItem onSelect={() => ask("visibility")}>
            {workflow.private ? <LockOpen /> : <Lock />}
            {visibility}
          </MenuItem>
        )}
        <MenuItem onSelect={() => ask("delete")}>
          <Trash2 />
          Delete
        </MenuItem>
      </Menu>
      {publishing && <PublishDialog revision={publishing} onClose={() => setPublishing(undefined)} />}
      <Confirm
        {...shownFor("unpublish")}
        name="unpublish_workflow"
        input={{ workflowId }}
        title={`Unpublish “${name}”?`}
        description="It stops being Live and becomes a draft again. Its revisions and runs are kept."
        confirm="Unpublish"
        success="Unpublished"
        onDone={({ disarmed }) => disarmed.forEach(warnUntilDismissed)}
        danger
      />
      <Confirm
        {...shownFor("visibility")}
        name="set_workflow_private"
        input={{ workflowId, private: !workflow.private }}
        title={workflow.private ? `Share “${name}”?` : `Make “${name}” private?`}
        description={`${workflow.private ? "Everyone in the workspace" : "Only its author and admins"} will see it and its runs.`}
        confirm={visibility}
      />
      <Confirm
        {...shownFor("delete")}
        name="delete_workflow"
        input={{ workflowId }}
        title={`Delete “${name}”?`}
        description={`${liveRevision === null ? "" : "It is Live now. "}A subflow step that calls it will fail. Its runs can still be read. This cannot be undone.`}
        confirm="Delete"
        success="Workflow deleted"
        refresh={false}
        onDone={() => router.replace(pagesOf(teamId).workflows)}
        danger
      />
    </>
  );
}
