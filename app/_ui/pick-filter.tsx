"use client";

import clsx from "clsx";
import { Command } from "cmdk";
import { Check, ChevronDown, Search } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import type { InputOf, OperationName, ResultOf } from "@/lib/operations/catalogue";
import { BOX } from "./field";
import { FILTER_WIDTH, useFilter } from "./filters";
import { MENU_ITEM } from "./menu";
import { useAnswer } from "./use-answer";

interface Option {
  value: string;
  label: string;
}

interface Props<Name extends OperationName> {
  name: string;
  label: string;
  /** Words the choice of no filter, such as "Any suite". */
  all: string;
  /** The name of the value that the page came with. */
  chosen?: string;
  operation: Name;
  input(search: string): InputOf<Name>;
  optionsIn(result: ResultOf<Name>): { options: Option[]; hasMore: boolean };
}

export const optionsOfPage = <Item,>(
  page: { items: Item[]; nextCursor: string | null },
  optionOf: (item: Item) => Option,
) => ({ options: page.items.map(optionOf), hasMore: page.nextCursor !== null });

function Choices<Name extends OperationName>(props: Props<Name> & { value: string; choose(option: Option): void }) {
  const { label, all, operation, input, optionsIn, value, choose } = props;
  const [typed, setTyped] = useState("");
  const [marked, mark] = useState("");
  const search = typed.trim();
  const { result, error, pending } = useAnswer(operation, input(search), { pauseMs: search ? 100 : 0 });
  const { options = [], hasMore = false } = result ? optionsIn(result) : {};
  // Until the answer comes, Enter must not choose a row that the search has already ruled out.
  const found = pending ? options.filter((one) => one.label.toLowerCase().includes(search.toLowerCase())) : options;
  const offered = search ? found : [{ value: "", label: all }, ...found];
  // The list trims its keys, and takes an empty one for none.
  const keys = offered.map((option) => JSON.stringify(option.value));
  const note = pending ? "Loading…" : found.length === 0 ? "None found." : hasMore && "Search to find more.";
  return (
    <Command
      label={`Search: ${label}`}
      shouldFilter={false}
      loop
      value={keys.includes(marked) ? marked : (keys[0] ?? "")}
      onValueChange={mark}
    >
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="size-4 text-muted" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          maxLength={200}
          placeholder="Search"
          className="h-9 min-w-0 flex-1 outline-none placeholder:text-muted max-sm:text-base"
        />
      </div>
      <Command.List label={label} className="max-h-69 scroll-py-1 overflow-y-auto *:not-empty:p-1">
        {offered.map((option, index) => (
          <Command.Item
            key={keys[index]}
            value={keys[index]}
            onSelect={() => choose(option)}
            title={option.label}
            className={`${MENU_ITEM} aria-selected:bg-hover`}
          >
            <span className="flex-1 truncate">{option.label}</span>
            {option.value === value && <Check />}
          </Command.Item>
        ))}
      </Command.List>
      <p role="status" className="px-3 text-xs text-muted not-empty:py-2">
        {error && !pending ? error.message : note}
      </p>
    </Command>
  );
}

/** A filter with any number of choices. The server searches them, and is asked only once it opens. */
export function PickFilter<Name extends OperationName>(props: Props<Name>) {
  const { name, label, all, chosen } = props;
  const [value, set] = useFilter(name);
  const [open, setOpen] = useState(false);
  const [picked, setPicked] = useState<Option>();
  const shown = value === "" ? all : picked?.value === value ? picked.label : (chosen ?? "Other");
  function choose(option: Option) {
    setPicked(option);
    setOpen(false);
    set(option.value);
  }
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        aria-label={`${label}: ${shown}`}
        className={clsx(BOX, FILTER_WIDTH, "flex h-8 min-w-0 items-center justify-between gap-1 pr-2 sm:w-auto")}
      >
        <span className="truncate">{shown}</span>
        <ChevronDown className="size-4 shrink-0 text-muted" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content aria-label={label} align="start" sideOffset={4} collisionPadding={8} className="overlay w-72">
          <Choices {...props} value={value} choose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
