import { createHmac, hash, randomUUID } from "node:crypto";

export const PATH = "/api/v1/tools/list_teams";

export function sign({ keyId, signingSecret }, { method = "POST", path = PATH, body = "{}", ageSeconds = 0 } = {}) {
  const [time, nonce] = [Math.floor(Date.now() / 1000) - ageSeconds, randomUUID()];
  const text = [method, path, hash("sha256", body), time, nonce].join("\n");
  return `GreenroomHmac ${keyId}:${time}:${nonce}:${createHmac("sha256", signingSecret).update(text).digest("hex")}`;
}
