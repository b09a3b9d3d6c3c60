import { type NextRequest, NextResponse } from "next/server";

function contentSecurityPolicy(nonce: string) {
  const development = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${development}`,
    // Charts and dialogs position themselves with style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** A convenience, not a guard: it only sees whether there is a cookie. Every page and action checks for itself. */
export function middleware(request: NextRequest) {
  const { pathname, search } = request.nextUrl;
  const hasSession = request.cookies.getAll().some(({ name }) => name.includes("authjs.session-token"));
  if (pathname.startsWith("/w/") && request.method === "GET" && !hasSession) {
    return NextResponse.redirect(
      new URL(`/sign-in?next=${encodeURIComponent(pathname + search)}`, process.env.AUTH_URL),
    );
  }

  const policy = contentSecurityPolicy(btoa(crypto.randomUUID()));
  // Next.js takes the nonce for its own scripts from the request's policy.
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("content-security-policy", policy);
  response.headers.set("x-content-type-options", "nosniff");
  response.headers.set("referrer-policy", "same-origin");
  return response;
}

export const config = { matcher: "/((?!api/|_next/static/).*)" };
