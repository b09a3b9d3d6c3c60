import { cookies, headers } from "next/headers";
import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import { getToken } from "next-auth/jwt";
import Credentials from "next-auth/providers/credentials";
import type { Session } from "@/lib/access/accounts/users";
import type { ErrorBody } from "@/lib/errors";
import { greenroom } from "./services";

declare module "next-auth" {
  interface User {
    sessionVersion?: number;
  }
}

/** What `signIn` throws for a wrong password, or for too many. */
export class SignInRefused extends CredentialsSignin {
  constructor(readonly refusal: ErrorBody) {
    super();
    this.code = refusal.code;
  }
}

const userOf = ({ userId, sessionVersion }: Session) => ({ id: userId, sessionVersion });

const password = Credentials({
  credentials: { email: {}, password: {} },
  async authorize(credentials, request) {
    const answer = await greenroom().actOnAccount("checkPassword", credentials, request.headers, null);
    if (!answer.ok) throw new SignInRefused(answer.error);
    return userOf(answer.result);
  },
});

function settings(): NextAuthConfig {
  const sso = greenroom().singleSignOn();
  return {
    trustHost: true,
    session: { strategy: "jwt", maxAge: 14 * 24 * 60 * 60 },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: {
      error(error) {
        // A wrong password or a stale cookie is no fault of the server's.
        if (!("type" in error && ["CredentialsSignin", "JWTSessionError"].includes(String(error.type))))
          console.error(error);
      },
    },
    providers: sso
      ? // Many providers leave the address out of the ID token, so the claims come from their UserInfo endpoint.
        [password, { ...sso, id: "sso", type: "oidc", idToken: false, checks: ["pkce", "state", "nonce"] }]
      : [password],
    callbacks: {
      async signIn({ user, account, profile }) {
        if (!sso || account?.type === "credentials") return true;
        const outcome = await greenroom().signInWithProvider(
          sso.issuer,
          profile,
          await headers(),
          await currentSession(),
        );
        if (typeof outcome === "string") return `/sign-in?error=${outcome}`;
        // This same object goes on to the `jwt` callback.
        Object.assign(user, userOf(outcome));
        return true;
      },
      jwt: ({ token, user }) => (user ? { sub: user.id, sessionVersion: user.sessionVersion } : token),
      session: ({ session, token }) => ({ expires: session.expires, user: { id: token.sub } }),
    },
  };
}

/** The cookie says only who signed in. Their workspaces and roles are read afresh on each request. */
export const { handlers, signIn, signOut } = NextAuth(settings);

/**
 * What the cookie claims; the server checks whether that session has been ended. Not `auth()`, which reads the
 * request's header, and so misses the cookie that an action has just replaced.
 */
export async function currentSession(): Promise<Session | null> {
  const token = await getToken({
    req: { headers: { cookie: (await cookies()).toString() } },
    secret: process.env.AUTH_SECRET,
    secureCookie: process.env.AUTH_URL?.startsWith("https:"),
  });
  return token?.sub ? { userId: token.sub, sessionVersion: Number(token.sessionVersion) } : null;
}
