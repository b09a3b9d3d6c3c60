// Where other features join the builder. Each part reads what it needs from `useBuilder()`.
import type { ComponentType, ReactNode } from "react";
import { TestingProvider } from "../_testing/context";
import { triggerOf } from "../_testing/sample";
import { TestRun, TestRunButton } from "../_testing/test-run";
import { TestStep } from "../_testing/test-step";
import { TriggerPanel } from "../_testing/trigger-panel";
import type { Builder } from "./context";
import { StepSettings } from "./panel/step-settings";
import { WorkflowSettings } from "./panel/workflow-settings";

export interface PanelTab {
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

/** At the right end of the toolbar. */
export const TOOLBAR: ComponentType[] = [TestRunButton];

/** Around the whole builder, for state that outlives a panel. */
export const PROVIDERS: ComponentType<{ children: ReactNode }>[] = [TestingProvider];
