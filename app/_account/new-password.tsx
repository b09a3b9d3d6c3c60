import { Field, Input } from "@/app/_ui/field";

/** The hidden address tells a password manager which account this is for. */
export function NewPassword({ email, label = "New password" }: { email: string; label?: string }) {
  return (
    <>
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label={label} name="password" hint="12 characters or more.">
        <Input type="password" autoComplete="new-password" required />
      </Field>
    </>
  );
}
