import type { Role } from "@/lib/access/levels";

export const ROLE_DETAILS: Record<Role, { label: string; may: string }> = {
  viewer: { label: "Viewer", may: "Reads workflows, runs and trends." },
  member: { label: "Member", may: "Edits, tests and publishes workflows, and connects AI clients." },
  admin: { label: "Admin", may: "Also manages safeguards, secrets, connections and members." },
  owner: { label: "Owner", may: "Also transfers or deletes the workspace." },
};
