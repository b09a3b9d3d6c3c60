import { handlers } from "@/lib/transports/web/auth";

export const { GET, POST } = handlers;
