// Each list runs from least to most.
export const INVITABLE_ROLES = ["viewer", "member", "admin"] as const;
export const ROLES = [...INVITABLE_ROLES, "owner"] as const;
export const LEVELS = ["read", "build_no_test", "build", "full", "admin"] as const;
export const DATA_STORE_LEVELS = ["none", "read", "write"] as const;

export const CONNECTION_KINDS = ["oauth", "token", "api_key"] as const;

export type ConnectionKind = (typeof CONNECTION_KINDS)[number];
export type Role = (typeof ROLES)[number];
export type Level = (typeof LEVELS)[number];
export type DataStoreLevel = (typeof DATA_STORE_LEVELS)[number];

export const reaches = <Rank>(order: readonly Rank[], held: Rank, needed: Rank) =>
  order.indexOf(held) >= order.indexOf(needed);

export const lesser = <Rank>(order: readonly Rank[], a: Rank, b: Rank) => (reaches(order, a, b) ? b : a);

export const isAdmin = (role: Role) => reaches(ROLES, role, "admin");

export const LEVEL_DETAILS: Record<Level, { label: string; adds: string; dataStoreDefault: DataStoreLevel }> = {
  read: { label: "Read only", adds: "Reads and validates workflows and runs.", dataStoreDefault: "none" },
  build_no_test: { label: "Build without tests", adds: "Also creates and edits drafts.", dataStoreDefault: "none" },
  build: { label: "Build drafts", adds: "Also tests drafts, but nothing that is Live.", dataStoreDefault: "read" },
  full: { label: "Full access", adds: "Also tests what is Live, publishes and deletes.", dataStoreDefault: "write" },
  admin: {
    label: "Admin",
    adds: "Also changes safeguards and connections, over REST only.",
    dataStoreDefault: "write",
  },
};
