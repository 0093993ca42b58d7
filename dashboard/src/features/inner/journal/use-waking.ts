import { useEffect, useReducer } from "react";
import { queries, send } from "@/api/client";
import { PRESENCE } from "@/features/presence/use-presence";
import { eventsOf } from "@/lib/pieces";
import { type News, told, type Waking } from "./waking";

const RETRY_MS = 2000;

/** Follows the awakening for as long as it is on the screen. */
export function useWaking(): Waking {
  const [waking, tell] = useReducer(told, { musings: [] });
  useEffect(() => {
    const stop = new AbortController();
    void follow(tell, stop.signal);
    return () => stop.abort();
  }, []);
  return waking;
}

async function follow(tell: (news: News) => void, signal: AbortSignal) {
  while (!signal.aborted) {
    const request = new Request(new URL("/v1/awakening/stream", location.origin), { signal });
    const body = (await send(request).catch(() => undefined))?.body;
    if (body) {
      tell({ name: "connected" });
      for await (const news of eventsOf(body)) {
        tell(news as News);
        if (news.name === "presence") void queries.invalidateQueries({ queryKey: PRESENCE });
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
