"use client";

import { Choose, type ChooseProps } from "@/app/_ui/choose";
import { type Outline, type Place, placeName } from "../outline";

export interface ListProps<Item> {
  outline: Outline;
  items: Item[];
  onChange(items: Item[]): void;
}

type StepPlace = Place & { stepNumber: number };

export function ChoosePlace(props: Omit<ChooseProps<StepPlace>, "nameOf"> & { outline: Outline }) {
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
