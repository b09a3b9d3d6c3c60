"use client";

import { createContext, type ReactNode, use } from "react";

/** What rows and their dialogs need to know of the page that holds them. */
export interface Surroundings {
  mayEdit: boolean;
  mayAdminister: boolean;
  /** Set inside a review, where decisions can be recorded. */
  reviewId?: string;
  /** In the workspace's time zone. */
  today: string;
  /** Offered wherever an owner is typed. */
  owners: string[];
}

const Trends = createContext<Surroundings>({ mayEdit: false, mayAdminister: false, today: "", owners: [] });

export function useTrends() {
  const surroundings = use(Trends);
  return { ...surroundings, mayDecide: surroundings.mayEdit && surroundings.reviewId !== undefined };
}

export const TrendsProvider = ({ children, ...value }: Surroundings & { children: ReactNode }) => (
  <Trends value={value}>{children}</Trends>
);
