"use server";

import type { InputOf, OperationName } from "@/lib/operations/catalogue";
import { ask } from "./dashboard";

/** Any operation, as the signed-in person. */
export async function act<Name extends OperationName>(name: Name, input: InputOf<Name>) {
  return ask(name, input);
}
