"use client";

import { Ellipsis } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Button } from "./button";

export const MENU_ITEM =
  "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none select-none data-highlighted:bg-hover [&>svg]:size-4 [&>svg]:shrink-0 [&>svg]:text-muted";

export const buttonOfOpenMenu = () => document.querySelector("[aria-haspopup=menu][aria-expanded=true]");

export function Menu({ trigger, ...content }: { trigger: ReactElement } & ComponentProps<typeof DropdownMenu.Content>) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // A toast or dialog that is closing may hand the focus back to the button just as the menu opens.
          onFocusOutside={(event) => event.target === buttonOfOpenMenu() && event.preventDefault()}
          className="overlay max-h-(--radix-dropdown-menu-content-available-height) w-56 overflow-y-auto p-1"
          {...content}
        />
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** What can be done with the row that `name` names. */
export function RowMenu({ name, children }: { name: string; children: ReactNode }) {
  const trigger = (
    <Button variant="ghost" size="icon" className="print:hidden" aria-label={`Actions for ${name}`}>
      <Ellipsis />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      {children}
    </Menu>
  );
}

export const MenuItem = (props: ComponentProps<typeof DropdownMenu.Item>) => (
  <DropdownMenu.Item className={MENU_ITEM} {...props} />
);

export const MenuLabel = (props: ComponentProps<typeof DropdownMenu.Label>) => (
  <DropdownMenu.Label className="truncate px-2 py-1.5 text-xs text-muted" {...props} />
);

export const MenuSeparator = () => <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
