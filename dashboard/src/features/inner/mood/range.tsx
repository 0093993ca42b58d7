import { useId } from "react";
import type { Scales } from "../chart/chart";
import type { Estimate } from "./estimates";
import styles from "./mood.module.css";

const WIDEST = 30;

type Props = Scales & {
  estimates: readonly (Estimate & { time: number })[];
  /** How much time each stands for. */
  step: number;
};

/** The wider a range, the fainter: ink stands for knowledge, and not for the lack of it. */
export function Ranges({ estimates, step, x, y }: Props) {
  const id = useId();
  const width = Math.min(0.75 * (x(step) - x(0)), WIDEST);
  return (
    <g className={styles.ranges}>
      <linearGradient id={id} gradientUnits="userSpaceOnUse" x2="0" y1={y(0.5)} y2={y(-0.5)}>
        <stop offset="0" data-lean="high" />
        <stop offset="0.5" />
        <stop offset="1" data-lean="low" />
      </linearGradient>
      {estimates.map(({ time, mean, lower, upper }) => (
        <g key={time}>
          <rect
            x={x(time) - width / 2}
            y={y(upper)}
            width={width}
            height={y(lower) - y(upper)}
            rx={width / 2}
            fill={`url(#${id})`}
            fillOpacity={Math.max(1 - 0.45 * (upper - lower), 0.2)}
          />
          <circle cx={x(time)} cy={y(mean)} r={Math.min(width / 2.6, 4)} />
        </g>
      ))}
    </g>
  );
}

export const RANGE_MARKS = {
  "Likely range (80%)": (
    <rect className={styles.sample} x="-4" y="-8" width="8" height="16" rx="4" />
  ),
  "Best estimate": <circle fill="var(--text)" r="3" />,
};
