import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";

export const GET = async (request: Request) => greenroom().serveTrendsExport(request, await currentSeats());
