import { Submit } from "@/app/_ui/form";

/** Stays in view under a long form. */
export const SaveBar = ({ children }: { children: string }) => (
  <div className="sticky bottom-0 flex justify-end border-t bg-surface py-3">
    <Submit>{children}</Submit>
  </div>
);
