import { request } from "playwright-core";

/** A cookie jar with no browser, which follows no redirect by itself. */
export const webClient = async (url) => webClientOn(await request.newContext({ baseURL: url, maxRedirects: 0 }));

export function webClientOn(web) {
  async function submit(path, form = {}) {
    const { csrfToken } = await (await web.get("/api/auth/csrf")).json();
    return web.post(`/api/auth/${path}`, { form: { csrfToken, ...form }, maxRedirects: 0 });
  }
  return {
    get: (path, options?) => web.get(path, options),
    post: (path, options) => web.post(path, options),
    submit,
    signIn: ({ email, password }, more = {}) => submit("callback/credentials", { email, password, ...more }),
    userId: async () => (await (await web.get("/api/auth/session")).json())?.user.id,
  };
}

export const locationOf = (response) => response.headers().location;
