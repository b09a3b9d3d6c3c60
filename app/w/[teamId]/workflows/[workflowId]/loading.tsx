export { TabSkeleton as default } from "@/app/_ui/states";
