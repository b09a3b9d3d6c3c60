import { load } from "@/lib/transports/web/dashboard";

/** Words each step's key, such as "HTTP request" for http/request. */
export async function stepTitles(teamId: string): Promise<Record<string, string>> {
  const { items } = await load("list_step_types", { teamId, limit: 200 });
  return Object.fromEntries(items.map(({ key, title }) => [key, title]));
}
