"use client";

import Link from "next/link";
import { type ComponentProps, useState } from "react";

/** Prefetches once someone reaches for it. Prefetching on sight costs each page a request or two for every such link. */
export function NavLink(props: ComponentProps<typeof Link>) {
  const [isWanted, setWanted] = useState(false);
  const want = () => setWanted(true);
  return <Link prefetch={isWanted ? null : false} onPointerEnter={want} onFocus={want} {...props} />;
}
