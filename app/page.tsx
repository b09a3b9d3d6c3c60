import { redirect } from "next/navigation";
import { pagesOf } from "@/lib/links";
import { currentSeats } from "@/lib/transports/web/dashboard";

export default async function Home() {
  const [seat] = await currentSeats();
  redirect(seat ? pagesOf(seat.workspace.id).overview : "/sign-in");
}
