import type { WorkspacePage } from "@/app/_ui/page-props";
import { seatIn } from "@/lib/transports/web/dashboard";
import { Surroundings } from "../../../surroundings";
import { loadAgenda } from "../agenda";
import { Deck } from "./deck";

export const metadata = { title: "Presenting" };

export default async function Present({ params }: WorkspacePage<"reviewId">) {
  const { teamId, reviewId } = await params;
  const seat = await seatIn(teamId);
  const { review, path, parts, owned } = await loadAgenda(teamId, reviewId);
  const notes = [seat.workspace.sample && "sample data", !review.frozen && "counted just now"];
  return (
    <Surroundings seat={seat} reviewId={reviewId} owned={owned}>
      <Deck title={[review.title, ...notes].filter(Boolean).join(" · ")} slides={parts} exit={path} />
    </Surroundings>
  );
}
