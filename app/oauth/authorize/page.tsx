import { redirect } from "next/navigation";
import { buttonClass } from "@/app/_ui/button";
import { CentredPage } from "@/app/_ui/centred";
import { RefusalNotice } from "@/app/_ui/notice";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { currentSeats } from "@/lib/transports/web/dashboard";
import { greenroom } from "@/lib/transports/web/services";
import { ConsentForm } from "./consent-form";

export const metadata = { title: "Connect a client" };

const ONLY_A_VIEWER = {
  message: "You are a viewer in each of your workspaces, and a viewer cannot connect a client.",
  hint: "Ask an admin to make you a member, then try again.",
};

export default async function Authorize({ searchParams }: Pick<WorkspacePage, "searchParams">) {
  const pairs = Object.entries(await searchParams).flatMap(([name, values = []]) =>
    [values].flat().map((value) => [name, value]),
  );
  const request = new URLSearchParams(pairs).toString();
  const seats = await currentSeats();
  if (seats.length === 0) redirect(`/sign-in?next=${encodeURIComponent(`/oauth/authorize?${request}`)}`);

  const answer = await greenroom().describeAuthorization(request, seats);
  if (!answer.ok) {
    return (
      <CentredPage title="This client cannot connect" wide>
        <RefusalNotice error={answer.error} />
      </CentredPage>
    );
  }
  const consent = answer.result;
  if (!consent.problem && consent.workspaces.some(({ most }) => most))
    return <ConsentForm consent={consent} request={request} />;
  return (
    <CentredPage title={`${consent.client.name} cannot connect`} wide>
      <RefusalNotice error={consent.problem ? { message: consent.problem } : ONLY_A_VIEWER} />
      <a href={consent.cancelUrl} className={buttonClass({ className: "w-full" })}>
        <span className="truncate">Return to {consent.destination.name}</span>
      </a>
    </CentredPage>
  );
}
