import clsx from "clsx";
import { useId } from "react";
import type { FieldError } from "@/lib/journeys/run/page";
import type { ControlProps } from "./control";
import { CONTROLS } from "./controls";

export function Question({ error, ...control }: Omit<ControlProps, "aria"> & { error?: FieldError }) {
  const id = useId();
  const { source } = control;
  const Control = CONTROLS[source.type];
  const notes = [source.hint && `${id}-hint`, error && `${id}-error`].filter(Boolean).join(" ") || undefined;
  return (
    <fieldset
      aria-describedby={notes}
      className={clsx("min-w-0 space-y-1.5", error && "-ml-3.5 border-l-2 border-bad pl-3")}
    >
      <legend id={id} className="float-left w-full font-medium wrap-anywhere">
        {source.label || source.id}
        {source.required === false && <span className="font-normal text-muted"> (optional)</span>}
      </legend>
      <div className="clear-left space-y-1.5">
        {source.hint && (
          <p id={`${id}-hint`} className="text-xs text-muted wrap-anywhere">
            {source.hint}
          </p>
        )}
        {error && (
          <p id={`${id}-error`} className="text-xs font-medium text-bad">
            {error.message}
          </p>
        )}
        <Control
          {...control}
          faultyPart={error?.part}
          aria={{ "aria-labelledby": id, "aria-describedby": notes, "aria-invalid": error && true }}
        />
      </div>
    </fieldset>
  );
}
