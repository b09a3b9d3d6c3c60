import OAuth2Server from "@node-oauth/oauth2-server";

export const { OAuthError } = OAuth2Server;

/** For the codes that the library has no class for, as well as those it has. */
export const oauthError = (name: string, message: string, code = 400) =>
  Object.assign(new OAuthError(message, { code }), { name });
