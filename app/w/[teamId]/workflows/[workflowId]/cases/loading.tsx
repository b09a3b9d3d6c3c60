import { ListSkeleton } from "@/app/_ui/states";

export default function Loading() {
  return <ListSkeleton />;
}
