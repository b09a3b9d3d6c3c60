"use client";

import { Copy, Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Confirm } from "@/app/_ui/dialog";
import { MenuItem, RowMenu } from "@/app/_ui/menu";
import { useAct, useRefusalToast } from "@/app/_ui/use-act";

export function CaseMenu({ caseId, name, editHref }: { caseId: number; name: string; editHref: string }) {
  const [deleting, setDeleting] = useState(false);
  const duplicate = useAct("duplicate_test_case", { success: "Case duplicated" });
  useRefusalToast(duplicate.error);
  return (
    <>
      <RowMenu name={name}>
        <MenuItem asChild>
          <Link href={editHref} scroll={false} prefetch={false}>
            <Pencil />
            Edit
          </Link>
        </MenuItem>
        <MenuItem onSelect={() => duplicate.run({ caseId })}>
          <Copy />
          Duplicate
        </MenuItem>
        <MenuItem onSelect={() => setDeleting(true)}>
          <Trash2 />
          Delete
        </MenuItem>
      </RowMenu>
      <Confirm
        open={deleting}
        onOpenChange={setDeleting}
        name="delete_test_case"
        input={{ caseId }}
        title={`Delete “${name}”?`}
        description="This cannot be undone. Its results are kept, and whoever publishes this workflow next is told."
        confirm="Delete case"
        success="Case deleted"
        danger
      />
    </>
  );
}
