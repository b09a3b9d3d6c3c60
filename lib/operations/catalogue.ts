import type { z } from "zod";
import * as all from "./all";
import { type Operation, TOOLSETS } from "./define";

type Known = (typeof all)[keyof typeof all];

export type OperationName = Known["name"];
/** zod types an object with no fields as one that can hold none, which would shut out teamId. */
type Fields<Input> = string extends keyof Input ? object : Input;
export type InputOf<Name extends OperationName> = Fields<z.input<Extract<Known, { name: Name }>["input"]>> & {
  teamId?: string;
};
export type ResultOf<Name extends OperationName> = z.output<Extract<Known, { name: Name }>["output"]>;

const rank = ({ toolset }: Operation) => TOOLSETS.indexOf(toolset);

export const OPERATIONS = (Object.values(all) as Operation[]).sort(
  (a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name),
);
