// What a person does outside any one workspace. None of it is open to connections.
import { requestReset, resetLinkOwner, resetPassword } from "@/lib/access/accounts/password-reset";
import { changePassword, checkPassword } from "@/lib/access/accounts/passwords";
import { profileOf, signOutEverywhere, updateProfile } from "@/lib/access/accounts/profile";
import { signInWithProvider } from "@/lib/access/accounts/single-sign-on";
import type { Session } from "@/lib/access/accounts/users";
import { foundOwnWorkspace } from "@/lib/access/accounts/workspaces";
import {
  acceptInvitation,
  acceptWithNewAccount,
  describeInvitation,
  invitationsFor,
} from "@/lib/access/members/accept";
import type { Origin } from "@/lib/access/seat";
import { config } from "@/lib/config";
import { fillWithSample, SAMPLE_NAME } from "@/lib/operations/sample/fill";
import { originOf } from "./http";

const createOwnWorkspace = async (input: unknown, origin: Origin, session: Session | null) => ({
  teamId: (await foundOwnWorkspace(input, origin, session)).workspace.id,
});

const createSampleWorkspace = async (timeZone: unknown, origin: Origin, session: Session | null) =>
  fillWithSample(await foundOwnWorkspace({ name: SAMPLE_NAME, timeZone }, origin, session));

/** Each parses its own input, and checks the session if it needs one. */
export const ACCOUNT_ACTIONS = {
  checkPassword,
  changePassword,
  requestReset,
  resetPassword,
  updateProfile,
  signOutEverywhere,
  createOwnWorkspace,
  createSampleWorkspace,
  acceptInvitation,
  acceptWithNewAccount,
} satisfies Record<string, (input: unknown, origin: Origin, session: Session | null) => Promise<object>>;

export type AccountAction = keyof typeof ACCOUNT_ACTIONS;
export type AccountResult<Name extends AccountAction> = Awaited<ReturnType<(typeof ACCOUNT_ACTIONS)[Name]>>;

export const accountServices = {
  profileOf,
  invitationsFor,
  describeInvitation,
  resetLinkOwner,
  sendsMail: () => config().mail !== null,
  /** It holds the client secret, so a page takes the name alone. */
  singleSignOn: () => config().sso,
  signInWithProvider: (issuer: string, claims: unknown, headers: Pick<Headers, "get">, current: Session | null) =>
    signInWithProvider(issuer, claims, originOf(headers, "dashboard"), current),
};
