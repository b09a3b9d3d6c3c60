import { greenroom } from "@/lib/transports/web/services";
import { SsoButton } from "./buttons";

/** Goes above a password form. Nothing where the server has no provider. */
export function SingleSignOn({ next }: { next: string }) {
  const name = greenroom().singleSignOn()?.name;
  return (
    name && (
      <>
        <SsoButton next={next} className="w-full">
          Continue with {name}
        </SsoButton>
        <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t before:border-edge after:flex-1 after:border-t after:border-edge">
          or
        </p>
      </>
    )
  );
}
