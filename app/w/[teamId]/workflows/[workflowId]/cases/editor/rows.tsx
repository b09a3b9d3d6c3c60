"use client";

import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Field, Select } from "@/app/_ui/field";
import { IconButton } from "@/app/_ui/icon-button";
import { Section } from "@/app/_ui/page";
import { type Outline, type Place, placeName } from "../outline";

/** For a button that a read-only form leaves out. */
export const EDITING_ONLY = "[fieldset:disabled_&]:hidden";

export interface ListProps<Item> {
  outline: Outline;
  items: Item[];
  onChange(items: Item[]): void;
}

interface RowsProps<Item> extends Omit<ListProps<Item>, "outline"> {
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

interface PickProps<Value> {
  label: string;
  value: Value;
  options: Value[];
  nameOf(value: Value): string;
  onChange(value: Value): void;
}

/** A value that is not among the options, such as a step that has since gone, is shown too, and so is kept. */
export function Choose<Value>({ label, value, options, nameOf, onChange }: PickProps<Value>) {
  const at = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(value));
  return (
    <Field label={label}>
      <Select value={at} onChange={({ target }) => onChange(options[Number(target.value)] ?? value)}>
        {at === -1 && <option value={-1}>{nameOf(value)}</option>}
        {options.map((option, index) => (
          <option key={index} value={index}>
            {nameOf(option)}
          </option>
        ))}
      </Select>
    </Field>
  );
}

type StepPlace = Place & { stepNumber: number };

export function ChoosePlace(props: Omit<PickProps<StepPlace>, "nameOf"> & { outline: Outline }) {
  const { outline, value, options, ...rest } = props;
  const placeOf = ({ stepNumber, workflowId, branchId }: StepPlace) => ({ stepNumber, workflowId, branchId });
  return (
    <Choose<StepPlace>
      {...rest}
      value={placeOf(value)}
      options={options.map(placeOf)}
      nameOf={(place) => placeName(outline, place)}
    />
  );
}

/** A radio button as a card. */
export const OPTION = "rounded-lg border px-3 py-2! has-checked:border-accent has-checked:bg-subtle";
