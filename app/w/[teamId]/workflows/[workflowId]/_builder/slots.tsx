// Where other features join the builder. Each part reads what it needs from `useBuilder()`.
import type { ComponentType, ReactNode } from "react";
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
export const STEP_TABS: PanelTab[] = [{ id: "settings", label: "Settings", Panel: StepSettings }];

/** While none is. */
export const WORKFLOW_TABS: PanelTab[] = [{ id: "settings", label: "Settings", Panel: WorkflowSettings }];

/** At the right end of the toolbar. */
export const TOOLBAR: ComponentType[] = [];

/** Around the whole builder, for state that outlives a panel. */
export const PROVIDERS: ComponentType<{ children: ReactNode }>[] = [];
