import { type Plot, type Point, type Series, UNITS } from "./plot";

function Key({ shape, series }: { shape: Plot["shape"]; series: Omit<Series, "key"> }) {
  const { colour, patterned, label } = series;
  const stripes = `repeating-linear-gradient(-45deg, ${colour} 0 3px, transparent 3px 4px)`;
  return (
    <span className="inline-flex items-center gap-1.5 text-muted">
      {shape === "bars" ? (
        <span className="size-2.5 rounded-xs" style={{ background: patterned ? stripes : colour }} />
      ) : (
        <span className="w-3.5" style={{ borderTop: `2px ${patterned ? "dashed" : "solid"} ${colour}` }} />
      )}
      {label}
    </span>
  );
}

export function Legend({ plot }: { plot: Plot }) {
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {plot.series.map((series) => (
        <Key key={series.key} shape={plot.shape} series={series} />
      ))}
      {plot.baseline && (
        <Key shape="lines" series={{ label: plot.baseline.label, colour: "var(--color-control)", patterned: true }} />
      )}
      {plot.points.some(({ marks }) => marks) && (
        <span className="inline-flex items-center gap-1.5 text-muted">
          <span className="size-2 rotate-45 bg-info" />
          Revision, publish or safeguard change
        </span>
      )}
    </div>
  );
}

/** A point's tooltip. */
export function Reading({ plot, point }: { plot: Plot; point: Point | undefined }) {
  if (!point) return null;
  const { count = 0, lines = [] } = point.marks ?? {};
  const read = plot.series.flatMap((series) => {
    const value = point.values[series.key] ?? null;
    return value === null ? [] : [{ series, value }];
  });
  return (
    <div role="status" className="overlay max-w-72 min-w-36 space-y-1 px-3 py-2 text-xs">
      <p className="font-medium">{point.label}</p>
      {read.length === 0 && <p className="text-muted">Nothing ran</p>}
      {read.map(({ series, value }) => (
        <p key={series.key} className="flex justify-between gap-4 tabular-nums">
          <Key shape={plot.shape} series={series} /> {UNITS[plot.unit].exact(value)}
        </p>
      ))}
      {lines.length > 0 && (
        <ul className="mt-1.5 space-y-1 border-t pt-1.5 wrap-anywhere">
          {lines.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
          {count > lines.length && <li className="text-muted">And {count - lines.length} more</li>}
        </ul>
      )}
    </div>
  );
}
