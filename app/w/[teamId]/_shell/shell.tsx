"use client";

import { Menu, Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Modal } from "@/app/_ui/dialog";
import { Palette } from "./palette";
import { Sidebar, type SidebarProps } from "./sidebar";

export function Shell({ children, ...sidebar }: SidebarProps & { children: ReactNode }) {
  const [shown, show] = useState<"drawer" | "palette" | null>(null);
  const close = () => show(null);
  const search = () => show("palette");

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      show((now) => (now === "palette" ? null : "palette"));
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);

  return (
    <div className="lg:pl-58 print:pl-0">
      <a
        href="#content"
        className="overlay fixed top-2 left-2 px-3 py-2 not-focus:-translate-y-20 not-focus:shadow-none print:hidden"
      >
        Skip to content
      </a>
      <aside aria-label="Sidebar" className="fixed inset-y-0 left-0 w-58 border-r bg-canvas max-lg:hidden print:hidden">
        <Sidebar {...sidebar} onSearch={search} />
      </aside>
      <header className="sticky top-0 z-30 flex h-12 items-center gap-2 border-b bg-canvas px-3 lg:hidden print:hidden">
        <Button variant="ghost" size="icon" aria-label="Open the menu" onClick={() => show("drawer")}>
          <Menu />
        </Button>
        <span className="flex-1 truncate font-medium">{sidebar.workspace.name}</span>
        <Button variant="ghost" size="icon" aria-label="Search" onClick={search}>
          <Search />
        </Button>
      </header>
      <main id="content" className="mx-auto max-w-6xl space-y-6 px-4 pt-6 pb-16 sm:px-8 lg:pt-8 print:p-0">
        {children}
      </main>

      <Modal
        open={shown === "drawer"}
        onOpenChange={close}
        aria-describedby={undefined}
        className="fixed inset-y-0 left-0 z-50 w-64 animate-slide border-r bg-canvas shadow-overlay outline-none [--slide-from:-1.5rem]"
      >
        <Dialog.Title className="sr-only">Menu</Dialog.Title>
        <Sidebar {...sidebar} onSearch={search} onNavigate={close} />
      </Modal>
      <Modal
        open={shown === "palette"}
        onOpenChange={close}
        aria-describedby={undefined}
        className="overlay fixed inset-x-4 top-[14vh] mx-auto max-w-xl"
      >
        <Dialog.Title className="sr-only">Search</Dialog.Title>
        <Palette teamId={sidebar.workspace.id} places={sidebar.places} close={close} />
      </Modal>
    </div>
  );
}
