import envCi from "env-ci";

/** The commit and branch, from CI or git. Without them, a pull request's failures would count against the main branch. */
export function checkedOut() {
  const { commit, branch, prBranch, pr } = envCi() as Partial<Record<"commit" | "branch" | "prBranch" | "pr", string>>;
  return { commit, branch: prBranch ?? (pr ? `pull/${pr}` : branch) };
}
