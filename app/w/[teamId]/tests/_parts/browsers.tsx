import { Code } from "@/app/_ui/code";
import { Notice } from "@/app/_ui/notice";
import type { ResultOf } from "@/lib/operations/catalogue";

export type Available = ResultOf<"get_available_devices">;

export function DeviceOptions({ label, devices }: { label: string } & Pick<Available, "devices">) {
  return (
    devices.length > 0 && (
      <optgroup label={label}>
        {devices.map(({ device_key: key, title }) => (
          <option key={key} value={key}>
            {title}
          </option>
        ))}
      </optgroup>
    )
  );
}

/** Where no browser starts: why, and how to install one. */
export function NoBrowser({ hint, remote, unavailable }: Available) {
  if (!hint) return null;
  return (
    <Notice tone="warn" title={`No browser starts on ${remote ? "the remote Playwright server" : "this server"}`}>
      <p>{hint.split("`").map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part))}</p>
      <details>
        <summary className="min-h-6">What was tried</summary>
        {unavailable.map(({ browser, reason }) => (
          <p key={browser}>
            {browser}: {reason}
          </p>
        ))}
      </details>
    </Notice>
  );
}
