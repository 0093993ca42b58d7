/** What the awakening's stream has shown so far. */

import type { Schemas } from "@/api/client";

export type Musing = Schemas["Awakening"]["musings"][number];
export type Wakefulness = Omit<Schemas["Awakening"], "musings">;
export type Waking = { state?: Wakefulness; musings: readonly Musing[] };

/** Server-sent events have no OpenAPI, so these follow core/wire/awakening.py. */
export type News =
  | { name: "connected" }
  | { name: "presence"; data: Wakefulness }
  | { name: "musing"; data: Musing }
  | { name: "withdrawn"; data: { ids: string[] } };

export function told(waking: Waking, news: News): Waking {
  switch (news.name) {
    case "connected": // All that still stands is about to be sent again.
      return { ...waking, musings: [] };
    case "presence":
      return { ...waking, state: news.data };
    case "musing":
      return { ...waking, musings: [...waking.musings, news.data] };
    case "withdrawn":
      return { ...waking, musings: waking.musings.filter(({ id }) => !news.data.ids.includes(id)) };
    default:
      return waking;
  }
}

/** The musings about each page, under its heading. */
export function byPage(musings: readonly Musing[]): [Musing, ...Musing[]][] {
  const pages = new Map<string, [Musing, ...Musing[]]>();
  for (const one of musings) {
    const before = pages.get(one.page);
    pages.set(one.page, before ? [...before, one] : [one]);
  }
  return [...pages.values()];
}
