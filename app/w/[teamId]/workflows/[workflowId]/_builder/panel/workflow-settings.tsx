import { useBuilder } from "../context";
import { Problems } from "./problems";

export function WorkflowSettings() {
  return <Problems problems={useBuilder().problems} />;
}
