"use client";

import { Presentation, Printer } from "lucide-react";
import { Button, ButtonLink } from "@/app/_ui/button";

/** The whole document, so that dialogs and toasts show too. Where the browser refuses, the slides still fill its window. */
export const fillScreen = () => void document.documentElement.requestFullscreen?.().catch(() => undefined);

export const PresentButton = ({ href }: { href: string }) => (
  <ButtonLink variant="primary" href={href} prefetch={false} onClick={fillScreen}>
    <Presentation />
    Present
  </ButtonLink>
);

export const PrintButton = () => (
  <Button onClick={() => print()}>
    <Printer />
    Print
  </Button>
);
