import { Button } from "@/app/_ui/button";
import { Card, Section } from "@/app/_ui/page";
import { useAct, useRefusalToast } from "@/app/_ui/use-act";
import type { SavedForm } from "../saved-form";
import { type Choosing, ScenarioRow } from "./scenario-row";
import type { Listed } from "./use-routes";

function Save({ formId, listed, label }: { formId: string; listed: Listed[]; label?: string }) {
  const { run, pending, error } = useAct("save_form_cases", { success: "Saved" });
  useRefusalToast(error);
  const save = () => run({ formId, scenarios: listed.map(({ name, scenario }) => ({ ...scenario, id: name })) });
  return (
    <Button size="sm" busy={pending} aria-label={label} onClick={save}>
      {label ? "Save" : "Save all"}
    </Button>
  );
}

export function Suggestions({ saved, listed, ...choosing }: Choosing & { saved: SavedForm; listed: Listed[] }) {
  const { formId, may } = saved;
  if (listed.length === 0) return null;
  return (
    <Section title="Suggested scenarios" actions={may.edit && <Save formId={formId} listed={listed} />}>
      <Card className="max-h-112 overflow-y-auto">
        <ul className="divide-y">
          {listed.map((one) => (
            <ScenarioRow
              key={one.key}
              listed={one}
              {...choosing}
              actions={may.edit && <Save formId={formId} listed={[one]} label={`Save ${one.name}`} />}
            />
          ))}
        </ul>
      </Card>
      <p className="text-xs text-muted">Each asserts what the form does now. Check that it is what it should do.</p>
    </Section>
  );
}
