"use client";

import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { IconButton } from "./icon-button";
import { Section } from "./page";

/** For a button that a read-only form leaves out. */
export const EDITING_ONLY = "[fieldset:disabled_&]:hidden";

interface RowsProps<Item> {
  items: Item[];
  onChange(items: Item[]): void;
  title: string;
  description: string;
  noun: string;
  /** Each button's words, and the item that it adds. */
  adds: Record<string, Item | undefined>;
  /** The rows are numbered and can be moved, and the buttons follow the last one. */
  ordered?: boolean;
  /** `patch` lays changes over the item, so what the form does not show stays. */
  children(item: Item, patch: (changes: Partial<Item>) => void): ReactNode;
}

export function Rows<Item>({ title, description, noun, adds, ordered, items, onChange, children }: RowsProps<Item>) {
  // A row's fields hold what was typed, so its key must outlast the removal of the rows above it.
  const [keys, setKeys] = useState(() => items.map((_, index) => index));
  function add(item: Item) {
    setKeys([...keys, Math.max(0, ...keys) + 1]);
    onChange([...items, item]);
  }
  function remove(index: number) {
    setKeys(keys.toSpliced(index, 1));
    onChange(items.toSpliced(index, 1));
  }
  function move(from: number, to: number) {
    const moved = <Each,>(list: Each[]) => list.toSpliced(from, 1).toSpliced(to, 0, list[from] as Each);
    setKeys(moved(keys));
    onChange(moved(items));
  }
  const buttons = Object.entries(adds).map(
    ([words, item]) =>
      item && (
        <Button key={words} size="sm" className={EDITING_ONLY} onClick={() => add(item)}>
          <Plus />
          {words}
        </Button>
      ),
  );
  if (items.length === 0 && !buttons.some(Boolean)) return null;
  return (
    <div className="border-t pt-4">
      <Section title={title} description={description} actions={!ordered && buttons}>
        {items.length > 0 &&
          items.map((item, index) => (
            <div
              key={keys[index]}
              role="group"
              aria-label={`${noun} ${index + 1}`}
              className="flex items-start gap-1 rounded-lg border bg-subtle py-3 pr-1.5 pl-3"
            >
              {ordered && (
                <div className="mr-1 -ml-1.5 flex flex-col items-center">
                  <span className="font-medium text-muted tabular-nums">{index + 1}</span>
                  <div className={`flex flex-col ${EDITING_ONLY}`}>
                    {index > 0 && <IconButton label="Move up" icon={ArrowUp} onClick={() => move(index, index - 1)} />}
                    {index < items.length - 1 && (
                      <IconButton label="Move down" icon={ArrowDown} onClick={() => move(index, index + 1)} />
                    )}
                  </div>
                </div>
              )}
              <div className="grid min-w-0 flex-1 gap-3 sm:grid-cols-2">
                {children(item, (changes) => onChange(items.with(index, { ...item, ...changes })))}
              </div>
              <Button
                variant="ghost"
                size="icon"
                aria-label="Remove"
                className={EDITING_ONLY}
                onClick={() => remove(index)}
              >
                <X />
              </Button>
            </div>
          ))}
        {ordered && <div className="flex flex-wrap gap-2">{buttons}</div>}
      </Section>
    </div>
  );
}
