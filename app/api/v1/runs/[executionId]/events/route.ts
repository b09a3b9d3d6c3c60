import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";

export const GET = async (request: Request, { params }: { params: Promise<{ executionId: string }> }) =>
  greenroom().serveRunEvents(request, await currentSeats(), (await params).executionId);
