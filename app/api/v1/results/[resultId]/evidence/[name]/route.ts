import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";

export async function GET(request: Request, { params }: { params: Promise<{ resultId: string; name: string }> }) {
  const { resultId, name } = await params;
  return greenroom().serveEvidenceFile(request, await currentSeats(), resultId, name);
}
