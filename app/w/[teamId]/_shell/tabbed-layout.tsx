import type { ReactNode } from "react";
import { PageHeader } from "@/app/_ui/page";
import type { WorkspacePage } from "@/app/_ui/page-props";
import { TabLinks } from "@/app/_ui/tabs";
import { seatIn } from "@/lib/transports/web/dashboard";
import { AREA_TITLES } from "./areas";
import { type Area, placesFor } from "./navigation";

/** Gives its pages their heading and tabs, so they start with a Section. */
export const tabbedLayout = (area: Area) =>
  async function TabbedLayout({ params, children }: Pick<WorkspacePage, "params"> & { children: ReactNode }) {
    const tabs = placesFor(await seatIn((await params).teamId)).filter((place) => place.area === area);
    return (
      <>
        <div className="space-y-3">
          <PageHeader title={AREA_TITLES[area]} />
          <TabLinks label={AREA_TITLES[area]} tabs={tabs} />
        </div>
        <div className="space-y-8">{children}</div>
      </>
    );
  };
