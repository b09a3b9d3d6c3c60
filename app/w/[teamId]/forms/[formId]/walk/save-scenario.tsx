import { useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { DialogActions, Sheet } from "@/app/_ui/dialog";
import { Checkbox, Field, Fieldset, Input } from "@/app/_ui/field";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import type { Recording } from "@/lib/journeys/scenarios/recording";
import { assertionInWords } from "@/lib/journeys/scenarios/words";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";
import type { SavedForm } from "../saved-form";

interface Props {
  saved: SavedForm;
  recording: Recording;
}

function SaveForm({ saved: { teamId, formId }, recording }: Props) {
  const router = useRouter();
  const [scenario, observations] = [recording.scenario(), recording.observations()];
  if (!scenario)
    return <Notice title="A scenario cannot stop at a list of rows">Continue to the next page first.</Notice>;
  const input = ({ text, list }: FormValues) => ({
    type: "JOURNEY" as const,
    name: text("name"),
    formId,
    scenario: { ...scenario, assertions: list("assertion").flatMap((index) => observations[Number(index)] ?? []) },
  });
  return (
    <ActForm
      name="create_test_case"
      input={input}
      success="Test case saved"
      refresh={false}
      onDone={() => router.push(pagesOf(teamId).form(formId))}
    >
      <Field label="Name" name="name" hint="Everyone in the workspace can read the answers that you typed.">
        <Input required maxLength={120} autoComplete="off" />
      </Field>
      <Fieldset legend="It passes when">
        {observations.map((assertion, index) => (
          <Checkbox
            key={index}
            name="assertion"
            value={index}
            className="wrap-anywhere"
            label={assertionInWords(assertion)}
            defaultChecked={assertion.kind !== "value" && index < LIMITS.scenarioAssertions}
          />
        ))}
      </Fieldset>
      <DialogActions>
        <Submit>Save</Submit>
      </DialogActions>
    </ActForm>
  );
}

export function SaveScenario(props: Props) {
  return (
    <Sheet
      title="Save as a test case"
      description="It replays your answers and moves up to here."
      trigger={
        <Button
          variant={props.recording.journey.ended ? "primary" : "secondary"}
          disabled={props.recording.moves === 0}
        >
          Save as test case
        </Button>
      }
    >
      <SaveForm {...props} />
    </Sheet>
  );
}
