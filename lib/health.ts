import { systemDb } from "@/db/client";

export const isDatabaseUp = () =>
  systemDb().$client`select`.then(
    () => true,
    () => false,
  );
