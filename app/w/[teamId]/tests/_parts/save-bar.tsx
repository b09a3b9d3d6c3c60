import { Submit } from "@/app/_ui/form";

/** Stays in view under a long form, and clear of the toasts on the right. */
export const SaveBar = ({ children }: { children: string }) => (
  <div className="sticky bottom-0 border-t bg-surface py-3">
    <Submit>{children}</Submit>
  </div>
);
