import { PageHeader } from "@/app/_ui/page";

export const metadata = { title: "Overview" };

export default function Overview() {
  return <PageHeader title="Overview" />;
}
