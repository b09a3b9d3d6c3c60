import { hashToken, randomToken } from "@/lib/access/tokens";
import { linkTo } from "@/lib/config";
import { WEBHOOK_PATH } from "@/lib/hooks";
import { seal, unseal } from "@/lib/secrets/seal";
import type { TriggerRef } from "../state";

const placeOf = ({ workspaceId, workflowId }: TriggerRef) => ({ workspaceId, root: "webhook", name: workflowId });

export function newToken(ref: TriggerRef) {
  const token = randomToken("grh");
  return { tokenHash: hashToken(token), tokenSealed: seal(placeOf(ref), token) };
}

export const addressOf = (ref: TriggerRef, sealed: string) =>
  linkTo(WEBHOOK_PATH + unseal({ ...placeOf(ref), sealed }));
