import type { Schemas } from "@/api/client";
import { formatTime } from "@/components/when";
import { HOUR } from "@/lib/days";
import { useOwner } from "@/lib/owner";
import { counted } from "@/lib/words";
import { path, runs, type Span } from "../chart/axis";
import { Chart } from "../chart/chart";
import { Legend } from "../chart/legend";
import { AsTable } from "../chart/table";
import { useTimeTicks } from "../chart/ticks";
import { signed } from "../parts/figures";
import { COLUMNS, cells, LEVELS, told } from "./estimates";
import styles from "./mood.module.css";
import { RANGE_MARKS, Ranges } from "./range";

const STEP = HOUR / 2;
const SHORTEST = 8 * HOUR;
const HIGH = <path className={styles.extreme} data-lean="high" d="M0-5 5 4H-5Z" />;
const LOW = <path className={styles.extreme} data-lean="low" d="M0 5 5-4H-5Z" />;
const MARKS = { ...RANGE_MARKS, "High point": HIGH, "Low point": LOW };

export function Arc({ points, peak, trough }: Schemas["MoodArc"]) {
  const { timezone } = useOwner();
  const clock = (at: string) => formatTime(at, timezone, "clock");
  const placed = points.map((point) => ({ ...point, time: Date.parse(point.at) + STEP / 2 }));
  const [first = 0, last = 0] = [placed[0]?.time, placed.at(-1)?.time];
  const margin = Math.max((SHORTEST - (last - first)) / 2, STEP);
  const across: Span = [first - margin, last + margin];
  const readings = placed.map((one) => ({
    at: one.time,
    label: `${clock(one.at)}: ${told(one)}, from ${counted(one.turns, "turn")}`,
  }));
  const rows = () =>
    points.map((one) => {
      const voice = one.energy === null ? "" : signed(one.energy);
      return [one.at, clock(one.at), ...cells(one), `${one.turns}`, voice] as const;
    });
  return (
    <>
      <Chart
        label="Your mood, half hour by half hour"
        height={280}
        across={across}
        up={[-1, 1]}
        levels={LEVELS}
        ticks={useTimeTicks(across)}
        readings={readings}
      >
        {({ x, y }) => (
          <>
            {runs(placed, STEP).map((run) => (
              <path
                key={run[0].at}
                className={styles.thread}
                d={path(run.map(({ time, mean }) => [x(time), y(mean)]))}
              />
            ))}
            <Ranges estimates={placed} step={STEP} x={x} y={y} />
            {peak && <g transform={`translate(${x(Date.parse(peak.said_at))} ${y(1)})`}>{HIGH}</g>}
            {trough && (
              <g transform={`translate(${x(Date.parse(trough.said_at))} ${y(-1)})`}>{LOW}</g>
            )}
          </>
        )}
      </Chart>
      <Legend marks={MARKS} />
      <AsTable
        label="Your mood through the day"
        columns={["From", ...COLUMNS, "Turns", "Liveliness of voice"]}
        rows={rows}
      />
    </>
  );
}
