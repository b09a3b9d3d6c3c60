import type { Value } from "@/lib/engine/values";
import type { Field, Page, Repeat, Task } from "../model/form";
import type { Submission } from "./page";

/** A page as it is met: in one row of its repeat, in one task. */
export interface Place {
  page: Page;
  row?: number;
  task?: Task;
}

interface Sheet {
  /** By the slot of each field. */
  typed: Value[];
  submissions: Map<Page, Submission>;
}

const newSheet = (): Sheet => ({ typed: [], submissions: new Map() });

/** All that the respondent has saved, abandoned branches included. Only pages read it, to show it again. */
export class Memory {
  private readonly top = newSheet();
  private readonly rows = new Map<Repeat, Sheet[]>();
  /** The repeats whose list of rows the respondent has moved on from. */
  readonly finished = new Set<Repeat>();

  rowsOf(repeat: Repeat): Sheet[] {
    const rows = this.rows.get(repeat) ?? [];
    this.rows.set(repeat, rows);
    return rows;
  }

  sheetAt = ({ page, row = 0 }: Place) => (page.repeat ? this.rowsOf(page.repeat)[row] : this.top);

  save({ page, row = 0 }: Place, submission: Submission) {
    const sheet = page.repeat ? (this.rowsOf(page.repeat)[row] ??= newSheet()) : this.top;
    sheet.submissions.set(page, submission);
    page.fields.forEach(({ slot }, index) => {
      if (submission.typed[index] !== undefined) sheet.typed[slot] = submission.typed[index];
    });
  }

  /** What was last saved in the field, on any page that asks it. */
  typedAt = (place: Place, { slot }: Field) => this.sheetAt(place)?.typed[slot];
}
