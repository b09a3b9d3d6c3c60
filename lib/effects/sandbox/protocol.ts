export interface Job {
  code: string;
  /** As JSON text. */
  inputs: string;
}

/** Told each line as it is printed. */
export type OnLine = (line: string) => void;

export interface Failed {
  failure: "CODE_ERROR" | "LIMIT_EXCEEDED";
  message: string;
  hint?: string;
}

export type Ending = { json: string } | Failed;

export type Outcome = Ending & { logs: string[]; ms: number };

export interface Batch {
  jobs: Job[];
  /** Shared memory, in which the thread keeps the index of the job that it is running. */
  progress: Int32Array;
}

/** The outcomes of a batch's first jobs. `null` marks one that outran its slice. */
export type BatchOutcomes = (Outcome | null)[];

/** How long a job may hold a thread that quick jobs share. */
export const SLICE_MS = 25;
