import { request } from "playwright-core";

/** A cookie jar with no browser, which follows no redirect by itself. */
export async function webClient(url) {
  const web = await request.newContext({ baseURL: url, maxRedirects: 0 });
  async function submit(path, form = {}) {
    const { csrfToken } = await (await web.get("/api/auth/csrf")).json();
    return web.post(`/api/auth/${path}`, { form: { csrfToken, ...form } });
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
