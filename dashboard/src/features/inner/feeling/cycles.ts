import { keepPreviousData } from "@tanstack/react-query";
import { api, type Schemas } from "@/api/client";
import { HOUR } from "@/lib/days";
import { plain } from "@/lib/words";
import type { Span } from "../chart/axis";

export type Cycle = Schemas["Cycle"] & { time: number };
export type History = { cycles: Cycle[]; across: Span; isCut: boolean };

export const DIMENSIONS = ["warmth", "energy", "concern", "playfulness"] as const;
/** Cycles are at most 45 minutes apart, so across a longer gap she was not running. */
export const LONGEST_GAP = 1.5 * HOUR;

const MOST = 1000;
const REASONS = {
  open_loop: "something left open",
  article: "an article",
  association: "something that came to mind",
};

/** The gate's rules whose names do not speak for themselves. */
const RULES: Record<string, string> = {
  off: "spontaneous messages were off",
  apart: "too soon after the last",
  spare: "daily limit",
  budget: "daily limit",
  background: "you were in company",
  talking: "you were talking",
  quiet: "you had asked for quiet",
  pressure: "it would have pressed you",
  blind: "she could not tell whether you were free",
};

/** The hours that end with her last cycle, oldest first. */
export function useHistory(last: string, hours: number) {
  const until = Date.parse(last);
  const since = until - hours * HOUR;
  const { data, error } = api.useQuery(
    "get",
    "/v1/cycles",
    { params: { query: { since: new Date(since).toISOString(), limit: MOST } } },
    { placeholderData: keepPreviousData },
  );
  const cycles = (data?.cycles ?? [])
    .map((cycle) => ({ ...cycle, time: Date.parse(cycle.at) }))
    .filter(({ time }) => since <= time && time <= until)
    .reverse();
  const history: History | undefined = data && {
    cycles,
    across: [since, until],
    isCut: data.total > MOST,
  };
  return { data: history, error };
}

export function outcome({ decision, reason, rule }: Schemas["Cycle"]): string {
  const about = reason ? ` about ${REASONS[reason]}` : "";
  return {
    content: "Content to wait",
    no_reason: "Had nothing worth saying",
    held: `Held back${rule ? ` (${RULES[rule] ?? plain(rule).toLowerCase()})` : ""}`,
    reached_out: `Reached out${about}`,
  }[decision];
}
