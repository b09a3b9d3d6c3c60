// The tabs of the panel. Each reads what it needs from `useBuilder()`.
import type { ComponentType } from "react";
import { triggerOf } from "../../_testing/sample";
import { TestRun } from "../../_testing/test-run";
import { TestStep } from "../../_testing/test-step";
import { TriggerPanel } from "../../_testing/trigger-panel";
import type { Builder } from "../context";
import { StepSettings } from "./step-settings";
import { WorkflowSettings } from "./workflow-settings";

interface PanelTab {
  /** For `select(stepNumber, id)`. */
  id: string;
  label: string;
  shows?(builder: Builder): boolean;
  Panel: ComponentType;
}

/** While a step is selected. A panel starts afresh for each step. */
export const STEP_TABS: PanelTab[] = [
  { id: "settings", label: "Settings", Panel: StepSettings },
  { id: "test", label: "Test", shows: ({ mayTest }) => mayTest, Panel: TestStep },
  { id: "trigger", label: "Trigger", shows: (builder) => builder.selected === triggerOf(builder), Panel: TriggerPanel },
];

/** While none is. */
export const WORKFLOW_TABS: PanelTab[] = [
  { id: "settings", label: "Settings", Panel: WorkflowSettings },
  { id: "test", label: "Test run", shows: ({ mayTest }) => mayTest, Panel: TestRun },
  { id: "trigger", label: "Trigger", Panel: TriggerPanel },
];
