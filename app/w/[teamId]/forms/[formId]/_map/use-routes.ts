import { useEffect, useState } from "react";
import { goalsMet } from "@/lib/journeys/explore/coverage";
import type { Form } from "@/lib/journeys/model/form";
import { play } from "@/lib/journeys/scenarios/play";
import type { Scenario } from "@/lib/journeys/scenarios/schema";

export interface Listed {
  key: string;
  name: string;
  scenario: Omit<Scenario, "id">;
}

export interface Route {
  pageIds: string[];
  goals: Set<string>;
}

const SLICE_MS = 12;

/** Where each scenario goes on this form, by its key. They are played here, in slices that keep the page alive. */
export function useRoutes(form: Form, listed: Listed[]) {
  const [routes, setRoutes] = useState<Map<string, Route>>();
  useEffect(() => {
    let [isWanted, sliceBegan] = [true, performance.now()];
    async function pace() {
      if (performance.now() - sliceBegan > SLICE_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        sliceBegan = performance.now();
      }
      return isWanted;
    }
    async function playAll() {
      const found = new Map<string, Route>();
      for (const { key, scenario } of listed) {
        const { journey } = await play(form, { ...scenario, id: key }, { pace });
        if (!isWanted) return;
        found.set(key, { pageIds: journey.route, goals: goalsMet(journey.events) });
      }
      setRoutes(found);
    }
    void playAll();
    return () => void (isWanted = false);
  }, [form, listed]);
  return routes;
}
