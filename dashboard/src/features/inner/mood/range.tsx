import type { Estimate } from "./estimates";
import styles from "./mood.module.css";

type Props = { of: Estimate; x: number; width: number; y: (value: number) => number };

/** The wider a range, the fainter: ink stands for knowledge, and not for the lack of it. */
export function Range({ of: { mean, lower, upper }, x, width, y }: Props) {
  const lean = lower > 0 ? "high" : upper < 0 ? "low" : undefined;
  return (
    <g className={styles.range} data-lean={lean}>
      <rect
        x={x - width / 2}
        y={y(upper)}
        width={width}
        height={y(lower) - y(upper)}
        rx={Math.min(width / 2, 7)}
        fillOpacity={Math.max(0.62 - 0.36 * (upper - lower), 0.14)}
      />
      <circle cx={x} cy={y(mean)} r={Math.min(width / 2.6, 3.5)} />
    </g>
  );
}

export const RANGE_MARKS = {
  "Likely range: right four times in five": (
    <rect className={styles.range} x="-4" y="-8" width="8" height="16" rx="4" fillOpacity="0.4" />
  ),
  "Best estimate": <circle className={styles.range} r="3" />,
};
