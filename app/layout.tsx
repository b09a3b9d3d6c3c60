import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { config } from "@/lib/config";
import { OriginProvider } from "./_ui/hint";
import { chosenTheme } from "./_ui/theme";
import { Toasts } from "./_ui/toasts";

export const metadata: Metadata = { title: { default: "Greenroom", template: "%s · Greenroom" } };

/** Reading the theme's cookie also makes every page dynamic, which the nonce in the content security policy needs. */
export default async function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" data-theme={await chosenTheme()}>
      <body>
        <OriginProvider value={config().origin}>{children}</OriginProvider>
        <Toasts />
      </body>
    </html>
  );
}
