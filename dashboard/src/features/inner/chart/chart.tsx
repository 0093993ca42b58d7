import { type PointerEvent, type ReactNode, useMemo, useState } from "react";
import { useSize } from "@/lib/size";
import { type Span, scale, type Tick } from "./axis";
import styles from "./chart.module.css";

const EDGES = { top: 12, right: 10, bottom: 22, left: 40 };
const LABEL_WIDTH = 72;

export type Scales = { x: (at: number) => number; y: (value: number) => number };

type Props = {
  label: string;
  height: number;
  across: Span;
  up: Span;
  levels: readonly Tick[];
  /** Keep it the same function between renders. */
  ticks: (most: number) => Tick[];
  /** What each place along it says, in order, to a pointer, the arrow keys and a screen reader. */
  readings: readonly Tick[];
  children: (scales: Scales) => ReactNode;
};

export function Chart({ label, height, across, up, levels, ticks, readings, children }: Props) {
  const [size, measure] = useSize();
  const width = size?.width ?? 0;
  const [chosen, choose] = useState<number>();
  const [left, right] = [EDGES.left, width - EDGES.right];
  const x = scale(across, [left, right]);
  const y = scale(up, [height - EDGES.bottom, EDGES.top]);
  const most = Math.max(Math.floor((right - left) / LABEL_WIDTH), 2);
  const along = useMemo(() => ticks(most), [ticks, most]);
  const index = Math.min(chosen ?? Infinity, readings.length - 1);
  const reading = chosen === undefined ? undefined : readings[index];

  function point({ clientX, currentTarget }: PointerEvent) {
    const place = clientX - currentTarget.getBoundingClientRect().left;
    const distances = readings.map(({ at }) => Math.abs(x(at) - place));
    choose(distances.indexOf(Math.min(...distances)));
  }

  return (
    <div
      ref={measure}
      className={styles.chart}
      style={{ height }}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && choose(undefined)}
    >
      {width > 0 && (
        <svg width={width} height={height} aria-hidden="true">
          {levels.map(({ at, label }) => (
            <g key={at} className={styles.axis}>
              <path d={`M${left} ${y(at)}H${right}`} />
              <text x={left - 7} y={y(at) + 4} textAnchor="end">
                {label}
              </text>
            </g>
          ))}
          {along.map(({ at, label }) => (
            <g key={at} className={styles.axis}>
              <path d={`M${x(at)} ${y(up[0])}v4`} />
              <text x={Math.min(x(at), width - 20)} y={height - 4} textAnchor="middle">
                {label}
              </text>
            </g>
          ))}
          {children({ x, y })}
          {reading && (
            <path className={styles.cursor} d={`M${x(reading.at)} ${y(up[0])}V${y(up[1])}`} />
          )}
        </svg>
      )}
      {reading && (
        <p
          className={styles.reading}
          data-side={x(reading.at) > width / 2 ? "left" : "right"}
          aria-hidden="true"
        >
          {reading.label}
        </p>
      )}
      <input
        type="range"
        className="unseen"
        aria-label={label}
        aria-valuetext={readings[index]?.label}
        max={readings.length - 1}
        value={index}
        onChange={({ target }) => choose(target.valueAsNumber)}
        onFocus={() => choose(index)}
        onBlur={() => choose(undefined)}
      />
    </div>
  );
}
