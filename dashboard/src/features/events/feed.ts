/** The page's one connection to the audit stream, and the hooks that read it. */

import { useEffect, useSyncExternalStore } from "react";
import { api, queries, type Schemas } from "@/api/client";
import { dropUnseenCopies } from "@/lib/copies";
import { readers } from "@/lib/readers";
import { Follower } from "./follower";
import type { View } from "./replay";

const FRAME_MS = 100;
const IDLE_FRAME_MS = 1000;
const REFRESH_MS = 700;
const NO_CARDS: Schemas["CreatureCard"][] = [];

const { subscribe, tell } = readers();
const interests = new Set<readonly string[]>();
let isOnline: boolean | undefined;

const follower = new Follower({
  onEvent(creature) {
    draw();
    if (creature === "cuttlefish") dropUnseenCopies();
    for (const creatures of interests) if (creatures.includes(creature)) refresh();
  },
  onConnection(isOnlineNow) {
    // Also the first time: something may have changed between a page's fetch and the feed's start.
    if (isOnlineNow && !isOnline) refresh();
    isOnline = isOnlineNow;
    draw();
  },
});
let view = follower.view();

const draw = throttled(FRAME_MS, () => {
  view = follower.view();
  tell();
  if (view.lights.length || [...view.states.values()].some((state) => state !== "working")) draw();
});

// The wait lets the store take the event that the feed has just brought.
const refresh = throttled(REFRESH_MS, () => {
  for (const query of queries.getQueryCache().findAll()) {
    // A fetch under way may have been answered before the event. It is let finish, then repeated.
    const { queryKey, promise = Promise.resolve() } = query;
    const again = () =>
      queries.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
    void promise.then(() => setTimeout(again), again);
  }
});

/** Runs once, `wait` after the first of any number of calls. */
function throttled(wait: number, run: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      run();
    }, wait);
  };
}

export function useCreatures() {
  const query = api.useQuery("get", "/v1/creatures", {}, { staleTime: "static" });
  return { query, cards: query.data?.creatures ?? NO_CARDS };
}

/** Holds the connection open. Returns whether it is lost. */
export function useFeed(): boolean {
  const { cards } = useCreatures();
  useEffect(() => {
    if (!cards.length) return;
    const stop = new AbortController();
    const ticker = setInterval(draw, IDLE_FRAME_MS);
    void follower.follow(cards, stop.signal);
    return () => {
      stop.abort();
      clearInterval(ticker);
    };
  }, [cards]);
  return useSyncExternalStore(subscribe, () => isOnline === false);
}

/** The reef and the queue as they are now. */
export function useLive(): View {
  return useSyncExternalStore(subscribe, () => view);
}

/** Refetches the mounted queries soon after an event of one of these creatures. */
export function useRefreshOn(creatureIds: readonly string[]): void {
  const key = creatureIds.join();
  useEffect(() => {
    const interest = key.split(",");
    interests.add(interest);
    return () => void interests.delete(interest);
  }, [key]);
}
