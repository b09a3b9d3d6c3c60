"use client";

import { Choose } from "@/app/_ui/choose";
import { Rows } from "@/app/_ui/rows";
import type { CaseSpec } from "@/lib/cases/spec";
import { ChoosePlace, type ListProps } from "./parts";

export function Route({ outline, ...list }: ListProps<CaseSpec["expectedRoute"][number]>) {
  const places = outline.steps.flatMap(({ stepNumber, branches }) => [
    { stepNumber, branchId: undefined },
    ...branches.map(({ id }) => ({ stepNumber, branchId: id })),
  ]);
  const first = places.find(({ branchId }) => branchId !== undefined) ?? places.at(-1);
  return (
    <Rows
      {...list}
      title="Route"
      description="Steps and branches that the run must, or must not, take."
      noun="Route check"
      adds={{ "Add route check": first && { ...first, taken: true } }}
    >
      {(place, patch) => (
        <>
          <ChoosePlace label="Step or branch" outline={outline} value={place} options={places} onChange={patch} />
          <Choose
            label="Must be"
            value={place.taken}
            options={[true, false]}
            nameOf={(taken) => (taken ? "Taken" : "Never taken")}
            onChange={(taken) => patch({ taken })}
          />
        </>
      )}
    </Rows>
  );
}
