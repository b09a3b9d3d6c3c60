import NextAuth from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { greenroom } from "./services";

declare module "next-auth" {
  interface User {
    sessionVersion?: number;
  }
}

/** The cookie says only who signed in. Their workspaces and roles are read afresh on each request. */
export const { handlers, auth, signIn, signOut } = NextAuth({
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
  providers: [
    Credentials({
      credentials: { email: {}, password: {} },
      async authorize({ email, password }) {
        const session = await greenroom().checkPassword(String(email), String(password));
        return session && { id: session.userId, sessionVersion: session.sessionVersion };
      },
    }),
  ],
  callbacks: {
    jwt: ({ token, user }) => (user ? { sub: user.id, sessionVersion: user.sessionVersion } : token),
    session: ({ session, token }) => ({
      expires: session.expires,
      user: { id: token.sub, sessionVersion: Number(token.sessionVersion) },
    }),
  },
});
