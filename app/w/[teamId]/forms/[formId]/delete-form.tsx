"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { pagesOf } from "@/lib/links";

export function DeleteForm({ teamId, formId, name }: Record<"teamId" | "formId" | "name", string>) {
  const router = useRouter();
  return (
    <Confirm
      name="delete_form"
      input={{ formId }}
      title={`Delete “${name}”?`}
      description="Its test cases are deleted with it. The trends keep their results."
      confirm="Delete"
      danger
      success="Form deleted"
      refresh={false}
      onDone={() => router.push(pagesOf(teamId).forms)}
      trigger={
        <Button variant="ghost">
          <Trash2 />
          Delete form
        </Button>
      }
    />
  );
}
