import { percent } from "./figures";
import styles from "./parts.module.css";

/** From 0 to 1, in the colour of its text. The figure itself is written beside it. */
export function Meter({ value, mark }: { value: number; mark?: number }) {
  return (
    <div className={styles.meter} aria-hidden="true">
      <span style={{ width: percent(Math.min(value, 1)) }} />
      {mark !== undefined && <i style={{ left: percent(mark) }} />}
    </div>
  );
}
