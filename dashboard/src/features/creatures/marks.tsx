import type { ReactNode } from "react";
import type { CreatureState } from "./states";

type Marks = { ring?: ReactNode; badge?: ReactNode };

/** A shape for each state, so that it needs neither colour nor motion. The centre is at 0, 0. */
export const MARKS: Record<CreatureState, Marks> = {
  idle: {},
  activating: {
    ring: (
      <circle
        r="54"
        pathLength="160"
        strokeWidth="11"
        strokeDasharray="1.4 8.6"
        strokeLinecap="butt"
      />
    ),
  },
  working: {
    ring: (
      <>
        <path d="M-56 0A56 56 0 0 1 19-52.6M56 0A56 56 0 0 1-19 52.6" />
        <path d="M32-46h0M-32 46h0" strokeWidth="9" stroke="var(--text)" />
      </>
    ),
  },
  completing: {
    ring: <circle r="56" strokeWidth="2" />,
    badge: (
      <g stroke="var(--abyss)">
        <circle cx="42" cy="-42" r="15" fill="var(--teal)" />
        <path d="m35-42 5 6 9-11" strokeWidth="4.5" />
      </g>
    ),
  },
  error: {
    ring: <circle r="56" pathLength="120" strokeDasharray="5 5" stroke="var(--coral)" />,
    badge: (
      <g stroke="var(--abyss)">
        <path d="m40-59 19 33H21Z" fill="var(--coral)" />
        <path d="M40-47v8m0 7h0" strokeWidth="4.5" />
      </g>
    ),
  },
};
