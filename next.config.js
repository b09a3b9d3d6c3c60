/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // Compressing each small API answer costs more than it saves. A proxy in front can compress the pages.
  compress: false,
  // `tsc` checks the source in CI, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Otherwise Next.js reads 127.0.0.1 as localhost, and sign-in sends people to a host that lacks their cookies.
  skipProxyUrlNormalize: true,
  experimental: {
    // Room for a whole definition, and for an imported file of 4 MiB.
    serverActions: { bodySizeLimit: "5mb" },
    // Loading every page ahead of its first visit would be a fifth of the time that a start takes.
    preloadEntriesOnStart: false,
  },
  turbopack: { root: import.meta.dirname },
};
