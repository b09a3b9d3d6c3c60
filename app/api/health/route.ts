import { greenroom } from "@/lib/transports/web/services";

export const GET = () => greenroom().serveHealth();
