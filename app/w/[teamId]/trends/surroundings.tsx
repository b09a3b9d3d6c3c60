import type { ReactNode } from "react";
import { may } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import { today } from "@/lib/days";
import { TrendsProvider } from "./_sections/context";

interface Props {
  seat: Seat;
  reviewId?: string;
  /** Rows whose owners are worth offering. */
  owned?: { owner: string | null }[];
  children: ReactNode;
}

export function Surroundings({ seat, reviewId, owned = [], children }: Props) {
  const owners = [...new Set([seat.user.name, ...owned.flatMap(({ owner }) => owner ?? [])])];
  return (
    <TrendsProvider
      mayEdit={may(seat, "edit")}
      mayAdminister={may(seat, "administer")}
      reviewId={reviewId}
      today={today(seat.workspace.timeZone)}
      owners={owners}
    >
      {children}
    </TrendsProvider>
  );
}
