import { cookies } from "next/headers";

/** The choice is a cookie, so the first paint is already in the right theme. */
export async function chosenTheme() {
  const chosen = (await cookies()).get("theme")?.value;
  return chosen === "light" || chosen === "dark" ? chosen : "system";
}
