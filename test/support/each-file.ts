// Test files share a process, which saves loading the libraries for each. Greenroom's own modules and the environment
// hold state, so those start afresh.
import { afterAll, vi } from "vitest";

vi.resetModules();
const environment = { ...process.env };

afterAll(() => {
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, environment);
});
