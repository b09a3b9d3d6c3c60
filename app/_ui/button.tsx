import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "bg-ink text-surface shadow-control hover:bg-ink/85",
  secondary: "border border-edge bg-raised shadow-control hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-bad text-surface shadow-control hover:bg-bad/90",
};
const SIZES = {
  sm: "h-7 px-2.5 text-xs [&_svg]:size-3.5",
  md: "h-8 px-3 [&_svg]:size-4",
  icon: "size-7 [&_svg]:size-4",
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** `relative` keeps a button above the link that covers its table row. */
export const buttonClass = ({ variant = "secondary", size = "md", className }: ButtonLook = {}) =>
  clsx(
    "relative inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );

type ButtonProps = ComponentProps<"button"> & ButtonLook & { busy?: boolean };

/** A busy button ignores presses but stays enabled, so that it keeps the focus. */
export function Button({ variant, size, className, busy, children, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className })}
      {...props}
      {...(busy && { "aria-disabled": true, onClick: (event) => event.preventDefault() })}
    >
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({ variant, size, className, ...props }: ComponentProps<typeof Link> & ButtonLook) {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
