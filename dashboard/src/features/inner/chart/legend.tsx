import type { ReactNode } from "react";
import styles from "./chart.module.css";

/** By name, a sample of each mark, drawn about the origin. */
export function Legend({ marks }: { marks: Record<string, ReactNode> }) {
  return (
    <ul className={styles.legend} aria-hidden="true">
      {Object.entries(marks).map(([name, mark]) => (
        <li key={name}>
          <svg viewBox="-10 -8 20 16" aria-hidden="true">
            {mark}
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}
