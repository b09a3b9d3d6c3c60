import { greenroom } from "@/lib/transports/web/services";

const serve = (request: Request) => greenroom().serveMcp(request);

export { serve as DELETE, serve as GET, serve as POST };
