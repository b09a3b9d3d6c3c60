import { compileSteps } from "@/lib/browser/compile";
import { runInBrowser } from "@/lib/browser/run";
import { browserSpecSchema } from "@/lib/browser/steps";
import { platformOf, usableDevice } from "@/lib/browser/targets";
import { refuseProblems } from "@/lib/workflows/refuse-problems";
import { defineCaseKind } from "./kind";

const caseOn = ({ mobile }: { mobile: boolean }) =>
  defineCaseKind({
    spec: browserSpecSchema,
    costsCredit: true,
    check({ steps }) {
      const errors = compileSteps(steps).problems.filter(({ severity }) => severity === "error");
      refuseProblems("The steps cannot run. They are numbered from 1.", errors);
    },
    async target(wanted) {
      const device = await usableDevice(wanted, mobile);
      return { browser: device.key, platform: platformOf(device) };
    },
    run: async (spec, context) => runInBrowser(spec, await usableDevice(context.target, mobile), context),
  });

export const browserCase = caseOn({ mobile: false });
export const mobileCase = caseOn({ mobile: true });
