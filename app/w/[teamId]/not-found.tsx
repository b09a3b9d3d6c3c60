import { FileQuestion } from "lucide-react";
import { EmptyState } from "@/app/_ui/states";

export default function NotFound() {
  return (
    <EmptyState as="h1" icon={FileQuestion} title="Page not found">
      It does not exist in this workspace, or it is not shared with you.
    </EmptyState>
  );
}
