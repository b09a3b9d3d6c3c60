import { Values, valuesOf } from "@/app/_ui/values";
import { useBuilder } from "../context";
import { Links } from "./links";
import { Problems } from "./problems";

export function StepSettings() {
  const { selected: step, problems } = useBuilder();
  if (!step) return null;
  return (
    <>
      <Problems problems={problems.filter(({ stepNumber }) => stepNumber === step.step_number)} />
      <Values values={valuesOf(step.params ?? {})} />
      <Links outlet={{ from: step.step_number }} next={step.next} />
    </>
  );
}
