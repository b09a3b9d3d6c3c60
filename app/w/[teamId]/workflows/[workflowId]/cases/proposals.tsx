"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Checkbox } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { count } from "@/app/_ui/format";
import { Card } from "@/app/_ui/page";
import { useAction } from "@/app/_ui/use-act";
import { Values } from "@/app/_ui/values";
import { useWorkspace } from "@/app/_ui/workspace";
import type { Answer } from "@/lib/transports/answer";
import { saveCase } from "./actions";
import { CaseForm } from "./editor/case-form";
import type { Draft, Outline } from "./outline";

interface Props {
  workflowId: string;
  outline: Outline;
  json: string;
  dropped: number;
  onBack(): void;
  onDone(): void;
}

const brief = (value: unknown) => <span className="line-clamp-2">{JSON.stringify(value)}</span>;

export function Proposals({ workflowId, outline, json, dropped, onBack, onDone }: Props) {
  const [router, { teamId }] = [useRouter(), useWorkspace()];
  const [proposals, setProposals] = useState(() =>
    (JSON.parse(json) as Draft[]).map((draft, id) => ({ id, draft, ticked: true })),
  );
  type Proposal = (typeof proposals)[number];
  const [editing, setEditing] = useState<Proposal>();
  const change = (id: number, changes: Partial<Proposal>) =>
    setProposals(proposals.map((proposal) => (proposal.id === id ? { ...proposal, ...changes } : proposal)));

  /** Each one leaves the list as it is saved, so that trying again after a refusal saves none twice. */
  async function saveAll(chosen: Proposal[]): Promise<Answer<null>> {
    for (const { id, draft } of chosen) {
      const answer = await saveCase({ teamId, workflowId, json: JSON.stringify(draft) });
      if (!answer.ok) {
        router.refresh();
        return {
          ok: false,
          error: { ...answer.error, message: `“${draft.name}” was not saved. ${answer.error.message}` },
        };
      }
      setProposals((rest) => rest.filter((proposal) => proposal.id !== id));
    }
    return { ok: true, result: null };
  }
  const call = useAction(saveAll, { success: "Saved. Run them to see whether the model guessed right.", onDone });

  if (editing) {
    const keep = (draft: Draft) => {
      change(editing.id, { draft, ticked: true });
      setEditing(undefined);
    };
    const buttons = (
      <>
        <Button onClick={() => setEditing(undefined)}>Back</Button>
        <Submit>Keep changes</Submit>
      </>
    );
    return (
      <CaseForm
        initial={editing.draft}
        outline={outline}
        call={{ run: keep, pending: false, error: null }}
        buttons={buttons}
      />
    );
  }
  const ticked = proposals.filter((proposal) => proposal.ticked);
  return (
    <Form call={call} input={() => ticked}>
      <p role="status" className="text-muted">
        {json === "[]"
          ? "The model proposed no case that can be used."
          : "What these expect is the model’s guess, so read it."}
        {dropped > 0 && ` Left out: ${count(dropped, "proposal")} that repeated a case or did not fit the workflow.`}
      </p>
      <Card className="divide-y empty:hidden">
        {proposals.map((proposal) => {
          const { name, description, input, expectedOutput, assertionMode } = proposal.draft;
          return (
            <div key={proposal.id} className="space-y-1.5 p-3">
              <div className="flex items-start justify-between gap-3">
                <Checkbox
                  label={<span className="font-medium">{name}</span>}
                  hint={description}
                  checked={proposal.ticked}
                  onChange={({ target }) => change(proposal.id, { ticked: target.checked })}
                />
                <Button size="sm" aria-label={`Edit ${name}`} onClick={() => setEditing(proposal)}>
                  Edit
                </Button>
              </div>
              <div className="pl-6.5">
                <Values
                  values={[
                    ["Input", brief(input)],
                    ["Output", assertionMode === "none" ? "Not compared" : brief(expectedOutput)],
                  ]}
                />
              </div>
            </div>
          );
        })}
      </Card>
      <div className="flex justify-end gap-2">
        <Button onClick={onBack}>Start again</Button>
        <Submit disabled={ticked.length === 0 && !call.pending}>Save {count(ticked.length, "case")}</Submit>
      </div>
    </Form>
  );
}
