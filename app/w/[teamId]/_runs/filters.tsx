"use client";

import { optionsOfPage, PickFilter } from "@/app/_ui/pick-filter";

interface Props {
  /** The name of what the URL filters by, where a row on the page gives it. */
  chosen?: string | null;
}

export const WorkflowFilter = ({ chosen }: Props) => (
  <PickFilter
    name="workflowId"
    label="Workflow"
    all="Any workflow"
    chosen={chosen ?? "One workflow"}
    operation="list_workflows"
    // A whole name can be part of many others.
    input={(search) => ({ search, limit: search ? 200 : 50 })}
    optionsIn={(page) => optionsOfPage(page, ({ workflowId, name }) => ({ value: workflowId, label: name }))}
  />
);

export const ConnectionFilter = ({ chosen }: Props) => (
  <PickFilter
    name="connectionId"
    label="Connection"
    all="Any connection"
    chosen={chosen ?? "One connection"}
    operation="list_connections"
    input={(search) => ({ search, includeRevoked: true })}
    optionsIn={(page) =>
      optionsOfPage(page, ({ connectionId, name, owner, status }) => ({
        value: connectionId,
        // A client gives each of its connections the same name.
        label: `${name} (${status === "active" ? (owner?.name ?? status) : status})`,
      }))
    }
  />
);

/** Only an admin may list the members. */
export const MemberFilter = ({ chosen }: Props) => (
  <PickFilter
    name="userId"
    label="Person"
    all="Anyone"
    chosen={chosen ?? "One person"}
    operation="list_members"
    input={(search) => ({ search })}
    optionsIn={(page) =>
      optionsOfPage(page, ({ userId, name, email }) => ({ value: userId, label: `${name} (${email})` }))
    }
  />
);
