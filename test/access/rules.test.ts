import fc from "fast-check";
import { expect, test } from "vitest";
import { requireChangeable, requireGrantable } from "@/lib/access/grants";
import { DATA_STORE_LEVELS, LEVELS, ROLES } from "@/lib/access/levels";
import { may, PERMISSIONS, requirePermission } from "@/lib/access/permissions";

const seeded = { seed: 7, numRuns: 1000 };
const [role, level, store] = [ROLES, LEVELS, DATA_STORE_LEVELS].map((order) => fc.constantFrom(...order));
const permission = fc.constantFrom(...Object.keys(PERMISSIONS));
const seat = (role, level) => ({ role, workspace: { id: "w" }, connection: level ? { level } : null });
const passes = (check) => {
  try {
    check();
    return true;
  } catch (error) {
    expect(error.code).toBe("PERMISSION_DENIED");
    return false;
  }
};

test("a connection never may what its owner may not", () => {
  fc.assert(
    fc.property(role, level, permission, (r, l, p) => !may(seat(r, l), p) || may(seat(r), p)),
    seeded,
  );
});

test("a higher role or level never loses a permission", () => {
  fc.assert(
    fc.property(role, level, role, level, permission, (r, l, higherRole, higherLevel, p) => {
      fc.pre(ROLES.indexOf(higherRole) >= ROLES.indexOf(r) && LEVELS.indexOf(higherLevel) >= LEVELS.indexOf(l));
      return !may(seat(r, l), p) || may(seat(higherRole, higherLevel), p);
    }),
    seeded,
  );
});

test("what is listed and what is enforced agree", () => {
  fc.assert(
    fc.property(
      role,
      fc.option(level),
      permission,
      (r, l, p) => may(seat(r, l), p) === passes(() => requirePermission(seat(r, l), p, "x")),
    ),
    seeded,
  );
});

test("a member grants only what the workspace allows, and an admin anything", () => {
  const grant = fc.record({ level, allowSecrets: fc.boolean(), dataStoreData: store });
  const workspace = { id: "w", memberLevel: "build", memberAllowSecrets: false, memberDataStoreData: "read" };
  fc.assert(
    fc.property(grant, (wanted) => {
      const modest =
        !["full", "admin"].includes(wanted.level) && !wanted.allowSecrets && wanted.dataStoreData !== "write";
      expect(passes(() => requireGrantable({ role: "member", workspace }, wanted))).toBe(modest);
      expect(passes(() => requireChangeable({ role: "member", workspace }, wanted, wanted))).toBe(true);
      expect(passes(() => requireGrantable({ role: "admin", workspace }, wanted))).toBe(true);
    }),
    seeded,
  );
});
