import { useSyncExternalStore } from "react";
import { api, type Schemas } from "@/api/client";
import { useOwner } from "@/lib/owner";
import { readers } from "@/lib/readers";

export type Presence = Schemas["Awakening"]["presence"];

export const PRESENCE = ["get", "/v1/awakening"];

const { subscribe, tell } = readers();
let isMurmuring = false;

/** While this page is still playing her awakening, she is still waking. */
export function setMurmuring(isSo: boolean): void {
  isMurmuring = isSo;
  tell();
}

/** Undefined until it is known, and while her inner life is off. */
export function usePresence(): Presence | undefined {
  const enabled = useOwner().inner_life;
  // She falls asleep by the clock, with no event.
  const { data } = api.useQuery("get", "/v1/awakening", {}, { enabled, refetchInterval: 60_000 });
  const isHeard = useSyncExternalStore(subscribe, () => isMurmuring);
  return enabled ? (isHeard ? "waking" : data?.presence) : undefined;
}
