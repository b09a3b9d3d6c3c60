import { greenroom } from "@/lib/transports/web/services";

const serve = (request: Request) => greenroom().serveOAuth(request);

export { serve as POST, serve as OPTIONS };
