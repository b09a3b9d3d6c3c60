/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // Compressing each small API answer costs more than it saves. A proxy in front can compress the pages.
  compress: false,
  // `tsc` checks the source in CI, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
};
