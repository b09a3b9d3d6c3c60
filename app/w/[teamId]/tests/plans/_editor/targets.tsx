import { Checkbox, Field, Fieldset, Select } from "@/app/_ui/field";
import { count } from "@/app/_ui/format";
import { Rows } from "@/app/_ui/rows";
import { DeviceOptions, NoBrowser } from "../../_parts/browsers";
import { runsInBrowser, TYPE_NAMES } from "../../_parts/case-types";
import type { Suite } from "../../_parts/load";
import type { Choices } from "./choices";

export interface TargetDraft {
  browser: string;
  title?: string;
  suite_ids: number[];
}

const SERVER = "server";

export const blankTarget = ({ browsers }: Choices): TargetDraft => ({
  browser: browsers.devices[0]?.device_key ?? SERVER,
  suite_ids: [],
});

function SuiteChoices(props: { suites: Suite[]; chosen: number[]; onChange(chosen: number[]): void }) {
  const { suites, chosen, onChange } = props;
  const included = new Set(chosen);
  // Counted among those on offer, or a suite whose parent is left out would seem to be nested in the one above it.
  const depths = new Map<number, number>();
  for (const { id, parentId } of suites) {
    if (included.has(parentId)) included.add(id);
    depths.set(id, (depths.get(parentId) ?? -1) + 1);
  }
  return (
    <Fieldset legend="Suites">
      <div className="max-h-56 overflow-y-auto">
        {suites.length === 0 && <p className="text-muted">No suite is of a type that runs here.</p>}
        {suites.map(({ id, parentId, name, testType, caseCount }, index) => (
          <div key={id} style={{ marginLeft: `${(depths.get(id) ?? 0) * 1.25}rem` }}>
            <Checkbox
              label={name}
              hint={`${TYPE_NAMES[testType]}, ${count(caseCount, "case")}`}
              required={index === 0 && chosen.length === 0}
              checked={included.has(id)}
              disabled={included.has(parentId)}
              onChange={({ target }) => onChange(target.checked ? [...chosen, id] : chosen.filter((one) => one !== id))}
            />
          </div>
        ))}
      </div>
    </Fieldset>
  );
}

interface Props {
  choices: Choices;
  items: TargetDraft[];
  onChange(items: TargetDraft[]): void;
}

export function Targets({ choices, ...list }: Props) {
  const { suites, browsers, devices } = choices;
  const deviceOf = (key: string) => [...browsers.devices, ...devices.devices].find((one) => one.device_key === key);
  /** A browser that has gone keeps every suite on offer, since its sort is not known. */
  function fits({ testType }: Suite, browser: string) {
    if (!runsInBrowser(testType)) return true;
    const device = deviceOf(browser);
    return device ? device.emulated || testType !== "MOBILE" : browser !== SERVER;
  }
  const where = browsers.remote ? "the remote Playwright server" : "this server";
  return (
    <>
      <NoBrowser {...browsers} />
      <Rows<TargetDraft>
        {...list}
        title="Targets"
        description={`Each runs its suites, with those nested in them. Browsers start on ${where}.`}
        noun="Target"
        adds={{ "Add target": blankTarget(choices) }}
      >
        {({ browser, title, suite_ids: chosen }, patch) => {
          const device = deviceOf(browser);
          const runOn = (next: string) =>
            patch({
              browser: next,
              title: undefined,
              suite_ids: chosen.filter((id) => suites.some((suite) => suite.id === id && fits(suite, next))),
            });
          return (
            <>
              <Field label="Run on" hint={device && `${device.engine}, ${device.width} × ${device.height}`}>
                <Select value={browser} onChange={({ target }) => runOn(target.value)}>
                  {!device && browser !== SERVER && <option value={browser}>{title} (not available)</option>}
                  <option value={SERVER}>The server, with no browser</option>
                  <DeviceOptions label="Desktop browsers" devices={browsers.devices} />
                  <DeviceOptions label="Emulated phones and tablets" devices={devices.devices} />
                </Select>
              </Field>
              <SuiteChoices
                suites={suites.filter((suite) => chosen.includes(suite.id) || fits(suite, browser))}
                chosen={chosen}
                onChange={(suite_ids) => patch({ suite_ids })}
              />
            </>
          );
        }}
      </Rows>
    </>
  );
}
