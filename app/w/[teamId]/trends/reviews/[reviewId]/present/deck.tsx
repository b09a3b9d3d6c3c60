"use client";

import { ChevronLeft, ChevronRight, Maximize, Plus, X } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { Dialog } from "radix-ui";
import { useEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Close, Modal } from "@/app/_ui/dialog";
import { DecisionDialog } from "../../../_decisions/decision-dialog";
import { useTrends } from "../../../_sections/context";
import type { Part } from "../../../_sections/parts";
import { fillScreen } from "../buttons";

/** A presenter's remote sends Page Up and Page Down. */
const MOVES: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, Home: -99, End: 99 };

/** The slide is in the URL, so that Back from a test's history returns to it. */
export function Deck({ title, slides, exit }: { title: string; slides: Part[]; exit: string }) {
  const router = useRouter();
  const { mayDecide } = useTrends();
  const [deciding, setDeciding] = useState(false);
  const stage = useRef<HTMLDivElement>(null);
  const within = (slide: number) => Math.min(slides.length, Math.max(1, slide));
  const current = within(Number.parseInt(useSearchParams().get("slide") ?? "") || 1);

  function show(slide: number) {
    history.replaceState(null, "", `?slide=${within(slide)}`);
    stage.current?.scrollTo(0, 0);
  }

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const isCovered = document.querySelectorAll("[role=dialog], [role=menu]").length > 1;
      if (isCovered || event.altKey || event.ctrlKey || event.metaKey) return;
      const move = MOVES[event.key];
      // Read afresh: a second press can come before the first has been drawn.
      if (move) show(within(Number(new URLSearchParams(location.search).get("slide")) || 1) + move);
      else if (event.key === "d" && mayDecide) setDeciding(true);
      else if (event.key === "f") fillScreen();
      else return;
      event.preventDefault();
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });

  function leave() {
    if (document.fullscreenElement) void document.exitFullscreen();
    router.push(exit);
  }

  return (
    <Modal
      open
      onOpenChange={leave}
      onInteractOutside={(event) => event.preventDefault()}
      onOpenAutoFocus={(event) => {
        event.preventDefault();
        stage.current?.focus();
      }}
      aria-describedby={undefined}
      className="presenting fixed inset-0 z-50 flex flex-col bg-surface outline-none"
    >
      <div ref={stage} tabIndex={0} className="min-h-0 flex-1 overflow-y-auto outline-none">
        <div key={current} className="mx-auto max-w-6xl space-y-6 px-4 py-6 sm:px-10 [&_h2]:text-2xl">
          {slides[current - 1]?.content}
        </div>
      </div>
      <div className="flex items-center gap-2 border-t bg-canvas px-4 py-2">
        <Dialog.Title className="min-w-0 flex-1 truncate font-medium">{title}</Dialog.Title>
        {mayDecide && (
          <Button size="sm" aria-keyshortcuts="D" onClick={() => setDeciding(true)}>
            <Plus />
            <span className="max-sm:sr-only">Record a decision</span>
          </Button>
        )}
        <Button variant="ghost" size="icon" aria-label="Previous slide" onClick={() => show(current - 1)}>
          <ChevronLeft />
        </Button>
        <p role="status" className="text-xs whitespace-nowrap text-muted tabular-nums">
          <span className="sr-only">{slides[current - 1]?.title}, </span>
          {current} of {slides.length}
        </p>
        <Button variant="ghost" size="icon" aria-label="Next slide" onClick={() => show(current + 1)}>
          <ChevronRight />
        </Button>
        <Button
          variant="ghost"
          size="icon"
          aria-label="Full screen"
          aria-keyshortcuts="F"
          className="max-sm:hidden"
          onClick={fillScreen}
        >
          <Maximize />
        </Button>
        <Close variant="ghost" size="icon" aria-label="Stop presenting">
          <X />
        </Close>
      </div>
      <DecisionDialog open={deciding} onOpenChange={setDeciding} />
    </Modal>
  );
}
