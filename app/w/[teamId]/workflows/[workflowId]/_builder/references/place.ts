import { createContext } from "react";
import type { Readable } from "./scope";

/** What templates mean where a field stands. */
export interface Place {
  /** Absent where the value is taken as written. */
  readable?: Readable;
  takesSecrets?: boolean;
  isUrl?: boolean;
}

export const PlaceContext = createContext<Place>({});
