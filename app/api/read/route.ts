import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";

export const POST = async (request: Request) => greenroom().serveRead(request, await currentSeats());
