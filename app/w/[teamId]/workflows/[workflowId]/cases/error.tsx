"use client";

export { ErrorState as default } from "@/app/_ui/error-state";
