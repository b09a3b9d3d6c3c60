"use client";

import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { JsonView } from "@/app/_ui/code";
import { Notice } from "@/app/_ui/notice";
import { Card, Section } from "@/app/_ui/page";
import { Recording } from "@/lib/journeys/scenarios/recording";
import type { SavedForm } from "../saved-form";
import { titleOf, useForm } from "../use-form";
import { SaveScenario } from "./save-scenario";
import { Screen } from "./screen";

export function WalkThrough({ saved }: { saved: SavedForm }) {
  const form = useForm(saved);
  // The recording changes in place, so `screen` counts what has been drawn of it.
  const [{ recording, screen }, setWalk] = useState(() => ({ recording: new Recording(form), screen: 0 }));
  const show = (shown: Recording) => setWalk({ recording: shown, screen: screen + 1 });
  const { route, calls, unsupported } = recording.journey;
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <Card className="px-5 py-6 sm:py-10">
        <Screen key={screen} recording={recording} onMoved={() => show(recording)} />
      </Card>
      <div className="min-w-0 space-y-6">
        <div className="flex flex-wrap gap-2">
          {saved.may.edit && <SaveScenario saved={saved} recording={recording} />}
          <Button variant="ghost" onClick={() => show(new Recording(form))}>
            <RotateCcw />
            Start again
          </Button>
        </div>
        {unsupported.size > 0 && (
          <Notice tone="warn" title="As a test case, this would be incomplete">
            {[...unsupported].map((reason) => (
              <p key={reason}>{reason}</p>
            ))}
          </Notice>
        )}
        <Section title="Route so far">
          <ol className="list-inside list-decimal space-y-1 text-muted wrap-anywhere *:last:font-medium *:last:text-ink">
            {route
              .flatMap((id) => form.pages.get(id) ?? [])
              .map((page, index) => (
                <li key={index}>{titleOf(page)}</li>
              ))}
          </ol>
        </Section>
        {calls.made.length > 0 && (
          <Section title="Actions" description="Recorded, and never sent.">
            {calls.made.map(({ actionId, payload }, index) => (
              <JsonView key={index} label={actionId} value={payload} />
            ))}
          </Section>
        )}
      </div>
    </div>
  );
}
