import { ArrowRight, Link2, Plus, Unlink } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { IconButton } from "@/app/_ui/icon-button";
import type { Outlet } from "../../../../_graph/steps";
import { useCommands } from "../commands";
import { outletName } from "../connect-step";
import { useBuilder } from "../context";

/** Where a step or a branch leads. */
export function Links({ outlet, next = [] }: { outlet: Outlet; next?: number[] }) {
  const { definition, readOnly } = useBuilder();
  const commands = useCommands();
  return (
    <div className="space-y-1.5">
      {next.map((to) => (
        <div key={to} className="flex h-7 items-center gap-2">
          <ArrowRight className="size-3.5 shrink-0 text-muted" />
          <a href={`#step-${to}`} className="link min-w-0 truncate py-0.5">
            {outletName(definition, { from: to })}
          </a>
          {!readOnly && (
            <IconButton
              label={`Disconnect step ${to}`}
              icon={Unlink}
              className="ml-auto"
              onClick={() => commands.disconnect(outlet, to)}
            />
          )}
        </div>
      ))}
      {readOnly ? (
        next.length === 0 && <p className="text-muted">Nothing follows.</p>
      ) : (
        <div className="flex gap-2">
          <Button size="sm" onClick={() => commands.add({ outlet })}>
            <Plus />
            New step
          </Button>
          <Button size="sm" onClick={() => commands.connect(outlet)}>
            <Link2 />
            Connect
          </Button>
        </div>
      )}
    </div>
  );
}
