import type { Schemas } from "@/api/client";
import styles from "./parts.module.css";

export type Kind = Schemas["Entity"]["type"];

/** Each shape is centred on the origin, and about 20 across. */
export const KINDS = {
  person: { many: "People", colour: "amber", shape: "M-9 0a9 9 0 1 0 18 0 9 9 0 1 0-18 0Z" },
  place: { many: "Places", colour: "teal", shape: "M0-9 10 8h-20Z" },
  organisation: { many: "Organisations", colour: "coral", shape: "M-8-8H8V8H-8Z" },
  event: {
    many: "Events",
    colour: "text",
    shape: "m0-10 3 6.4 7 .9-5.2 4.8 1.4 6.9L0 5.6-6.2 9l1.4-6.9L-10-2.7l7-.9Z",
  },
  topic: { many: "Topics", colour: "quiet", shape: "M0-10 10 0 0 10-10 0Z" },
} satisfies Record<Kind, object>;

export const ALL_KINDS = Object.keys(KINDS) as Kind[];

export function Shape({ kind }: { kind: Kind }) {
  const { shape, colour } = KINDS[kind];
  return <path className={styles.shape} d={shape} style={{ color: `var(--${colour})` }} />;
}

export function KindMark({ kind }: { kind: Kind }) {
  return (
    <svg className={styles.mark} viewBox="-12 -12 24 24" aria-hidden="true">
      <Shape kind={kind} />
    </svg>
  );
}
