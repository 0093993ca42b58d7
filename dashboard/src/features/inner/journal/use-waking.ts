import { useEffect, useReducer } from "react";
import { queries, send } from "@/api/client";
import { PRESENCE } from "@/features/presence/use-presence";
import { eventsOf } from "@/lib/pieces";
import { type News, told, type Waking } from "./waking";

const RETRY_MS = 2000;
const SILENCE_MS = 40_000; // The kernel sends a comment well within this.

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

/** A connection that died while the laptop slept never ends by itself. */
async function followOnce(tell: (news: News) => void, stop: AbortSignal) {
  const hangUp = new AbortController();
  const waitForMore = () => setTimeout(() => hangUp.abort(), SILENCE_MS);
  let watchdog = waitForMore();
  const watched = new TransformStream({
    transform(chunk, onward) {
      clearTimeout(watchdog);
      watchdog = waitForMore();
      onward.enqueue(chunk);
    },
  });
  try {
    const signal = AbortSignal.any([stop, hangUp.signal]);
    const { body } = await send(new Request("/v1/awakening/stream", { signal }));
    tell({ name: "connected" });
    for await (const news of eventsOf((body ?? new ReadableStream()).pipeThrough(watched))) {
      tell(news as News);
      if (news.name === "presence") void queries.invalidateQueries({ queryKey: PRESENCE });
    }
  } finally {
    clearTimeout(watchdog);
  }
}
