import { Choose } from "@/app/_ui/choose";
import { Checkbox } from "@/app/_ui/field";
import { ROLES, type Target } from "@/lib/browser/steps";
import { Amount, Text } from "./inputs";

const WAYS = { role: "Role", label: "Label", text: "Text" };
type Way = keyof typeof WAYS | "none";

interface Props {
  target: Target | undefined;
  /** The words for having no element, where the step can do without. */
  none?: string;
  onChange(target: Target | undefined): void;
}

/** How a step finds its element. */
export function TargetFields({ target, none, onChange }: Props) {
  const { role, name, label, text, ...options } = target ?? {};
  const way: Way = !target ? "none" : role ? "role" : label === undefined ? "text" : "label";
  function findBy(next: Way) {
    const words = name ?? label ?? text ?? "";
    if (next === "none") onChange(undefined);
    else if (next === "role") onChange({ ...options, role: "button", name: words || undefined });
    else onChange({ ...options, [next]: words });
  }
  return (
    <>
      <Choose<Way>
        label="Find by"
        value={way}
        options={none ? ["none", "role", "label", "text"] : ["role", "label", "text"]}
        nameOf={(one) => (one === "none" ? (none ?? "") : WAYS[one])}
        onChange={findBy}
      />
      {role && (
        <>
          <Choose
            label="Role"
            value={role}
            options={[...ROLES]}
            nameOf={(one) => one}
            onChange={(role) => onChange({ ...target, role })}
          />
          <Text
            label="Named"
            placeholder="Any name"
            value={name}
            onText={(name) => onChange({ ...target, name: name || undefined })}
          />
        </>
      )}
      {(way === "label" || way === "text") && (
        <Text
          required
          label={WAYS[way]}
          value={label ?? text}
          onText={(words) => onChange({ ...target, [way]: words })}
        />
      )}
    </>
  );
}

export const TargetOptions = ({ target, onChange }: Props & { target: Target }) => (
  <>
    <Amount
      label="Match number"
      placeholder="The only one"
      min={1}
      value={target.nth}
      onAmount={(nth) => onChange({ ...target, nth })}
    />
    <Text
      label="In the frame titled"
      value={target.frame}
      onText={(frame) => onChange({ ...target, frame: frame || undefined })}
    />
    <Checkbox
      label="Find it by a part of its text, in any case"
      className="col-span-full"
      checked={target.partial ?? false}
      onChange={(event) => onChange({ ...target, partial: event.target.checked || undefined })}
    />
  </>
);
