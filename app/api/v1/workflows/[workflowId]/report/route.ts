import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";

export const GET = async (request: Request, { params }: { params: Promise<{ workflowId: string }> }) =>
  greenroom().serveTestReport(request, await currentSeats(), (await params).workflowId);
