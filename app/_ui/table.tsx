import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, Key, ReactNode } from "react";
import { Card } from "./page";

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  align?: "right";
  /** For a column of buttons: only a screen reader gets its header. */
  unlabelled?: boolean;
  hideOnPhone?: boolean;
  className?: string;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey(row: Row): Key;
  /** Shown instead while there are no rows. */
  empty?: ReactNode;
  /** The cells explain themselves, so on a phone they share a line and get no headers. */
  terse?: boolean;
}

const PHONE_LABEL =
  "max-md:flex max-md:w-full max-md:items-center max-md:justify-between max-md:gap-4 max-md:text-right max-md:before:shrink-0 max-md:before:text-xs max-md:before:text-muted max-md:before:content-[attr(data-label)]";

/** On a phone each row becomes a card: its first cell is the title, and the others get their column's header. */
export function Table<Row>({ label, columns, rows, rowKey, empty, terse }: Props<Row>) {
  if (rows.length === 0 && empty) return <Card>{empty}</Card>;
  return (
    <Card className="relative overflow-x-auto">
      <table aria-label={label} className="w-full max-md:block">
        <thead className="border-b bg-subtle text-xs text-muted max-md:hidden">
          <tr>
            {columns.map(({ header, align, unlabelled }) => (
              <th
                key={header}
                scope="col"
                className={clsx("h-9 px-4 font-medium whitespace-nowrap", align ? "text-right" : "text-left")}
              >
                <span className={clsx(unlabelled && "sr-only")}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y max-md:block">
          {rows.map((row) => (
            <tr
              key={rowKey(row)}
              className="relative has-data-row-link:hover:bg-subtle max-md:flex max-md:flex-wrap max-md:items-center max-md:gap-x-3 max-md:gap-y-1.5 max-md:px-4 max-md:py-3"
            >
              {columns.map(({ header, cell, align, unlabelled, hideOnPhone, className }, index) => (
                <td
                  key={header}
                  data-label={header}
                  className={clsx(
                    "md:px-4 md:py-2.5",
                    align && "tabular-nums md:text-right",
                    hideOnPhone
                      ? "max-md:hidden"
                      : index === 0 || unlabelled
                        ? "max-md:basis-full"
                        : terse
                          ? "max-md:text-xs"
                          : PHONE_LABEL,
                    className,
                  )}
                >
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

/** Makes a link or a button, marked `data-row-link`, cover its row. Other links in that row need `relative`. */
export const COVERS_ROW = "rounded-xs text-left wrap-anywhere after:absolute after:inset-0";

export function RowLink({ className, ...props }: ComponentProps<typeof Link>) {
  return <Link data-row-link prefetch={false} className={clsx(COVERS_ROW, "font-medium", className)} {...props} />;
}
