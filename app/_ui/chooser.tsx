import { Command } from "cmdk";
import { type LucideIcon, Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { ErrorBody } from "@/lib/errors";
import { Modal } from "./dialog";
import { formatNumber } from "./format";
import { RefusalNotice } from "./notice";

export interface Choice {
  id: string;
  label: string;
  group?: string;
  /** Under the label, and searched after it. */
  detail?: string;
  icon?: LucideIcon;
}

interface Props {
  title: string;
  /** Undefined while they are on their way. */
  choices: Choice[] | undefined;
  /** Why some or all of them did not come. */
  error?: ErrorBody;
  /** For labels that are code. */
  mono?: boolean;
  /** The search, for a list that the server filters. */
  onSearch?(search: string): void;
  /** The server has not answered this search yet. */
  pending?: boolean;
  /** The server has more matches than it gave. */
  more?: boolean;
  onPick(id: string): void;
  onClose(): void;
  footer?: ReactNode;
}

const SHOWN = 100;

function matching(choices: Choice[], search: string) {
  const words = search.toLowerCase().split(/\s+/);
  const holds = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const byLabel = choices.filter(({ label }) => holds(label));
  return [
    ...new Set([...byLabel, ...choices.filter((one) => holds(`${one.label} ${one.group ?? ""} ${one.detail ?? ""}`))]),
  ];
}

/** A list to search and pick from. Mount it to open it. */
export function Chooser({ title, choices, error, mono, onSearch, pending, more, onPick, onClose, footer }: Props) {
  const [search, setSearch] = useState("");
  const [active, setActive] = useState("");
  const matches = matching(choices ?? [], search);
  const shown = matches.slice(0, SHOWN);
  return (
    <Modal
      open
      onOpenChange={onClose}
      aria-describedby={undefined}
      className="overlay fixed inset-x-4 top-[10vh] mx-auto max-w-xl"
    >
      <Dialog.Title className="truncate px-4 pt-3 text-xs font-medium text-muted">{title}</Dialog.Title>
      <Command
        label={title}
        shouldFilter={false}
        loop
        value={(shown.find(({ id }) => id === active) ?? shown[0])?.id}
        onValueChange={setActive}
      >
        <div className="flex items-center gap-2.5 border-b px-4">
          <Search className="size-4 text-muted" />
          <Command.Input
            value={search}
            onValueChange={(typed) => {
              setSearch(typed);
              setActive("");
              onSearch?.(typed);
            }}
            placeholder="Search"
            className="h-11 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
          />
        </div>
        {error && (
          <div className="px-2 pt-2">
            <RefusalNotice error={error} />
          </div>
        )}
        {shown.length === 0 && !error && (
          <p className="py-8 text-center text-muted">
            {!choices || pending ? "Loading…" : search ? "Nothing matches." : "There is nothing to choose."}
          </p>
        )}
        <Command.List className="max-h-[min(26rem,55vh)] scroll-py-2 overflow-y-auto p-2">
          {[...new Set(shown.map(({ group }) => group))].map((group) => (
            <Command.Group
              key={group ?? ""}
              heading={group && <p className="truncate px-2 pt-2 pb-1 text-xs text-muted">{group}</p>}
            >
              {shown
                .filter((choice) => choice.group === group)
                .map(({ id, label, detail, icon: Icon }) => (
                  <Command.Item
                    key={id}
                    value={id}
                    onSelect={() => {
                      onClose();
                      onPick(id);
                    }}
                    className="flex cursor-pointer items-center gap-3 rounded-md px-2 py-1.5 select-none aria-selected:bg-hover"
                  >
                    {Icon && <Icon className="size-4 shrink-0 text-muted" />}
                    <span
                      className={mono ? "flex min-w-0 flex-1 justify-between gap-4 font-mono text-xs/5" : "min-w-0"}
                    >
                      <span className="block max-w-full shrink-0 truncate font-medium">{label}</span>{" "}
                      <span className="block truncate text-xs/5 text-muted">{detail}</span>
                    </span>
                  </Command.Item>
                ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
      {(more || matches.length > SHOWN) && (
        <p className="border-t px-4 py-2 text-xs text-muted">
          Search to reach {!more && formatNumber(matches.length - SHOWN)} more.
        </p>
      )}
      {footer && <div className="border-t px-4 py-2">{footer}</div>}
    </Modal>
  );
}
