import { load } from "@/lib/transports/web/dashboard";

/** Words a step's key, such as "HTTP request" for http/request. */
export async function stepKinds(teamId: string) {
  const { items } = await load("list_step_types", { teamId, limit: 200 });
  const titles = new Map(items.map(({ key, title }) => [key, title]));
  return (key: string) => titles.get(key) ?? key;
}
