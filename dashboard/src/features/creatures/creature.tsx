import { memo, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { breathe } from "./breathing";
import styles from "./creature.module.css";
import { accentOf, layersOf } from "./drawings";
import { MARKS } from "./marks";
import { useReducedMotion } from "./motion";
import type { CreatureState } from "./states";

type Props = { id: string; state: CreatureState; isStill?: boolean };

/** A square that fills its parent's width. Screen readers skip it, so name it nearby. */
export const Creature = memo(function Creature({ id, state, isStill }: Props) {
  const mayMove = !useReducedMotion() && !isStill;
  const body = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => body.current?.replaceChildren(...layersOf(id)), [id]);
  useEffect(() => {
    if (body.current && mayMove && state === "idle") return breathe(body.current);
  }, [mayMove, state]);
  const { ring, badge } = MARKS[state];
  return (
    <span
      className={styles.creature}
      style={{ color: accentOf(id) }}
      data-look={state}
      data-moving={mayMove || undefined}
      aria-hidden="true"
    >
      <span className={styles.ring}>{ring && <Mark>{ring}</Mark>}</span>
      <span className={styles.body} data-drawing={id} ref={body} />
      {badge && <Mark>{badge}</Mark>}
    </span>
  );
});

function Mark({ children }: { children: ReactNode }) {
  return (
    <svg className={styles.mark} viewBox="-60 -60 120 120" aria-hidden="true">
      {children}
    </svg>
  );
}
