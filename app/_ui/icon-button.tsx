import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Button } from "./button";

type Props = ComponentProps<typeof Button> & { label: string; icon: LucideIcon };

export const IconButton = ({ label, icon: Icon, ...button }: Props) => (
  <Button variant="ghost" size="icon" aria-label={label} title={label} {...button}>
    <Icon />
  </Button>
);
