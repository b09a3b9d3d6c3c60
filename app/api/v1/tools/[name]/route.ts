import { greenroom } from "@/lib/transports/web/services";

export async function POST(request: Request, { params }: { params: Promise<{ name: string }> }) {
  return greenroom().serveRest(request, (await params).name);
}
