"use client";

import { Plus, ShieldCheck, ShieldOff, UserRound } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { MenuItem, RowMenu } from "@/app/_ui/menu";
import type { Test } from "@/lib/insights/tests";
import { DecisionDialog } from "../_decisions/decision-dialog";
import { useTrends } from "../_sections/context";
import { OwnerDialog, QuarantineDialog } from "./test-dialogs";

type Action = "decide" | "own" | "quarantine" | "release";

/** In a row it is a menu. `spread` lays the same actions out as buttons. */
export function TestMenu({ test, spread }: { test: Test; spread?: boolean }) {
  const { mayEdit, mayDecide } = useTrends();
  const [shown, show] = useState<Action | null>(null);
  if (!mayEdit) return null;
  const actions = (
    [
      ["decide", "Record a decision", Plus, mayDecide],
      ["own", test.owner ? "Change owner" : "Set owner", UserRound, true],
      ["quarantine", test.quarantine ? "Change quarantine" : "Quarantine", ShieldOff, true],
      ["release", "End quarantine", ShieldCheck, test.quarantine !== null],
    ] as const
  ).filter(([, , , applies]) => applies);
  const dialog = { open: true, onOpenChange: () => show(null) };
  return (
    <>
      {spread ? (
        actions.map(([action, label, Icon]) => (
          <Button key={action} variant={action === "decide" ? "primary" : "secondary"} onClick={() => show(action)}>
            <Icon />
            {label}
          </Button>
        ))
      ) : (
        <RowMenu name={test.name}>
          {actions.map(([action, label, Icon]) => (
            <MenuItem key={action} onSelect={() => show(action)}>
              <Icon />
              {label}
            </MenuItem>
          ))}
        </RowMenu>
      )}
      {shown === "decide" && <DecisionDialog test={test} {...dialog} />}
      {shown === "own" && <OwnerDialog test={test} {...dialog} />}
      {shown === "quarantine" && <QuarantineDialog test={test} {...dialog} />}
      {shown === "release" && (
        <Confirm
          {...dialog}
          name="release_quarantine"
          input={{ testId: test.testId }}
          title="End the quarantine?"
          description={`“${test.name}” will be able to block a publish again.`}
          confirm="End quarantine"
          success="Quarantine ended"
        />
      )}
    </>
  );
}
