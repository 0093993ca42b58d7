import { useCallback } from "react";
import { DAY, shortDay } from "@/lib/days";
import { useOwner } from "@/lib/owner";
import { type Span, type Tick, thinned, timeTicks } from "./axis";

export function useTimeTicks([from, to]: Span): (most: number) => Tick[] {
  const { timezone } = useOwner();
  return useCallback((most) => timeTicks([from, to], timezone, most), [from, to, timezone]);
}

/** For a chart of whole days, each of which lies at its `Date.parse`. */
export function useDayAxis(last: string, count: number) {
  const end = Date.parse(last);
  const ticks = useCallback(
    (most: number) => {
      const days = Array.from({ length: count }, (_, index) => end - (count - 1 - index) * DAY);
      return thinned(days, most).map((at) => ({ at, label: shortDay(new Date(at).toJSON()) }));
    },
    [end, count],
  );
  const across: Span = [end - (count - 0.5) * DAY, end + DAY / 2];
  return { across, ticks };
}
