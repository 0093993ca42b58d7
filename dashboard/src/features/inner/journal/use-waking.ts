import { useEffect, useReducer } from "react";
import { queries } from "@/api/client";
import { readLasting } from "@/api/lasting";
import { PRESENCE } from "@/features/presence/use-presence";
import { eventsIn } from "@/lib/pieces";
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

async function follow(tell: (news: News) => void, stop: AbortSignal) {
  while (!stop.aborted) {
    await followOnce(tell, stop).catch(() => undefined); // The shell says when she is offline.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function followOnce(tell: (news: News) => void, stop: AbortSignal) {
  let isNew = true;
  for await (const blocks of readLasting("/v1/awakening/stream", "\n\n", stop)) {
    if (isNew) tell({ name: "connected" });
    isNew = false;
    for (const news of eventsIn(blocks)) {
      tell(news as News);
      if (news.name === "presence") void queries.invalidateQueries({ queryKey: PRESENCE });
    }
  }
}
