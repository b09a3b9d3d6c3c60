"use client";

import { useState } from "react";
import type { Grant } from "@/lib/access/grants";
import {
  DATA_STORE_LEVELS,
  type DataStoreLevel,
  lesser,
  type Level,
  LEVEL_DETAILS,
  LEVELS,
  reaches,
} from "@/lib/access/levels";
import { Badge } from "./badge";
import { Checkbox, Field, Fieldset, Radio, Select } from "./field";
import type { FormValues } from "./form";

export const STORE_LABELS: Record<DataStoreLevel, string> = {
  none: "Neither read nor change their data",
  read: "Read their data, but not change it",
  write: "Read and change their data",
};

const ADMINS_ONLY = "Only an admin can grant this.";

export const readGrant = <Offered extends Level>({ text, checked }: FormValues) => ({
  level: text("level") as Offered,
  allowSecrets: checked("allowSecrets"),
  dataStoreData: text("dataStoreData") as DataStoreLevel,
});

interface Props {
  most: Grant;
  /** What the connection has now, where it is being changed. */
  held?: Grant;
  /** Offers the level Admin, which no OAuth connection can have, to those who can grant it. */
  withAdmin?: boolean;
}

/** What a connection may do. A choice that is beyond `most` falls back to it. */
export function GrantFields({ most, held, withAdmin }: Props) {
  const [picked, setPicked] = useState<Partial<Grant>>(held ?? {});
  const level = lesser(LEVELS, picked.level ?? "build", most.level);
  const store = lesser(
    DATA_STORE_LEVELS,
    picked.dataStoreData ?? LEVEL_DETAILS[level].dataStoreDefault,
    most.dataStoreData,
  );
  return (
    <>
      <Fieldset legend="What it may do">
        {LEVELS.filter((option) => option !== "admin" || (withAdmin && most.level === "admin")).map((option) => {
          const allowed = reaches(LEVELS, most.level, option);
          return (
            <Radio
              key={option}
              name="level"
              value={option}
              label={
                <>
                  {LEVEL_DETAILS[option].label} {option === "build" && <Badge tone="good">Recommended</Badge>}
                </>
              }
              hint={allowed ? LEVEL_DETAILS[option].adds : ADMINS_ONLY}
              disabled={!allowed}
              checked={option === level}
              onChange={() => setPicked({ ...picked, level: option })}
            />
          );
        })}
      </Fieldset>
      <Field label="In Data Stores, its tests may" name="dataStoreData">
        <Select
          value={store}
          onChange={({ target }) => setPicked({ ...picked, dataStoreData: target.value as DataStoreLevel })}
        >
          {DATA_STORE_LEVELS.map((option) => (
            <option key={option} value={option} disabled={!reaches(DATA_STORE_LEVELS, most.dataStoreData, option)}>
              {STORE_LABELS[option]}
            </option>
          ))}
        </Select>
      </Field>
      <Checkbox
        name="allowSecrets"
        label="Allow tests to use workspace secrets"
        hint={
          most.allowSecrets
            ? "Its tests can call real services with your team's keys. It never sees their values."
            : ADMINS_ONLY
        }
        disabled={!most.allowSecrets}
        checked={most.allowSecrets && picked.allowSecrets === true}
        onChange={({ target }) => setPicked({ ...picked, allowSecrets: target.checked })}
      />
    </>
  );
}
