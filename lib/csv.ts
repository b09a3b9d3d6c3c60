import { stringify } from "csv-stringify/sync";

export const CSV_TYPE = "text/csv; charset=utf-8";

/** For a spreadsheet, in which text stays text. Only the `first` part of a file has the header. */
export const toCsv = <Row>(columns: Record<string, (row: Row) => unknown>, rows: Row[], first = true) =>
  stringify(
    rows.map((row) => Object.values(columns).map((read) => read(row))),
    {
      columns: Object.keys(columns),
      header: first,
      // Without the mark, Excel reads the file in a legacy encoding.
      bom: first,
      record_delimiter: "windows",
      quoted_string: true,
      escape_formulas: true,
    },
  );
