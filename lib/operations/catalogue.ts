import type { z } from "zod";
import * as all from "./all";
import { type Operation, TOOLSETS } from "./define";

type Known = (typeof all)[keyof typeof all];

export type OperationName = Known["name"];
/** zod types an object with no fields as one that can hold none, which would shut out teamId. */
type Fields<Input> = string extends keyof Input ? object : Input;
/** Looked up by name, because searching the union for a generic name makes the compiler compare every operation. */
type Inputs = { [Op in Known as Op["name"]]: Fields<z.input<Op["input"]>> & { teamId?: string } };
type Results = { [Op in Known as Op["name"]]: z.output<Op["output"]> };
export type InputOf<Name extends OperationName> = Inputs[Name];
export type ResultOf<Name extends OperationName> = Results[Name];

const rank = ({ toolset }: Operation) => TOOLSETS.indexOf(toolset);

export const OPERATIONS = (Object.values(all) as Operation[]).sort(
  (a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name),
);
