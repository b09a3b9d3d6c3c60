import { Choose } from "@/app/_ui/choose";
import { Field, Input, VERBATIM } from "@/app/_ui/field";
import { useWorkspace } from "@/app/_ui/workspace";
import type { Schedule } from "@/lib/schedules";

const KINDS = { none: "Only when started", every: "At an interval", cron: "At set times" };
type Kind = keyof typeof KINDS;

export function ScheduleFields(props: { schedule: Schedule | null; onChange(schedule: Schedule | null): void }) {
  const { schedule, onChange } = props;
  const { timeZone } = useWorkspace();
  const kind: Kind = !schedule ? "none" : schedule.every === undefined ? "cron" : "every";
  const starts = { none: null, every: { every: "6h" }, cron: { cron: "0 2 * * *", timeZone } };
  const input = (field: keyof Schedule) => (
    <Input
      {...VERBATIM}
      required={field !== "timeZone"}
      value={schedule?.[field] ?? ""}
      onChange={({ target: { value } }) =>
        onChange({ ...schedule, [field]: field === "timeZone" ? value || undefined : value })
      }
    />
  );
  return (
    <div className="grid gap-4 sm:grid-cols-3">
      <Choose<Kind>
        label="Runs"
        value={kind}
        options={["none", "every", "cron"]}
        nameOf={(one) => KINDS[one]}
        onChange={(next) => onChange(starts[next])}
      />
      {kind === "every" && (
        <Field label="Every" name="schedule" hint="Such as 15m, 6h or 1d.">
          {input("every")}
        </Field>
      )}
      {kind === "cron" && (
        <>
          <Field label="Cron" name="schedule" hint="Minute, hour, day, month, day of week.">
            {input("cron")}
          </Field>
          <Field label="Time zone" hint="Such as Europe/Prague. Default: UTC.">
            {input("timeZone")}
          </Field>
        </>
      )}
    </div>
  );
}
