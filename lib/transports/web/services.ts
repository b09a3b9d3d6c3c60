// The server is bundled apart from the pages, and there is one of it: one pool, one sandbox, one set of runs in flight.
// Next.js would bundle a copy for each of its layers, so `greenroom serve` hands it over here instead.
import type { Services } from "../services";

const shared = globalThis as { greenroomServices?: Services };

export function provideServices(services: Services) {
  shared.greenroomServices = services;
}

export function greenroom(): Services {
  if (!shared.greenroomServices) throw new Error("Start Greenroom with `greenroom serve`, not with `next start`.");
  return shared.greenroomServices;
}
