import { Download } from "lucide-react";
import { buttonClass } from "@/app/_ui/button";
import { withQuery } from "@/app/_ui/query";

/** Takes the arguments of list_activity. Plain links, because Next.js would prefetch its own, and so log an export. */
export function ExportButtons({ selection }: { selection: Record<string, string | undefined> }) {
  return ["csv", "json"].map((format) => (
    <a
      key={format}
      download
      href={withQuery("/api/v1/activity/export", { ...selection, cursor: null, format })}
      className={buttonClass()}
    >
      <Download />
      Export {format.toUpperCase()}
    </a>
  ));
}
