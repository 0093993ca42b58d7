import { formatTime } from "@/components/when";
import { useOwner } from "@/lib/owner";
import { capitalised } from "@/lib/words";
import { path, runs } from "../chart/axis";
import { Chart } from "../chart/chart";
import { useTimeTicks } from "../chart/ticks";
import { level } from "../parts/figures";
import { type Cycle, DIMENSIONS, type History, LONGEST_GAP } from "./cycles";
import styles from "./feeling.module.css";

type Props = History & { resting: Record<string, number> };

export function FeelingCharts({ resting, ...history }: Props) {
  return (
    <>
      <p className="quiet">
        Events and thoughts move each one, and it drifts back to the line where it rests. Together
        they colour her tone. Each has a scale of its own.
      </p>
      <div className={styles.charts}>
        {DIMENSIONS.map((name) => (
          <One key={name} name={name} rest={resting[name] ?? 0} {...history} />
        ))}
      </div>
    </>
  );
}

type OneProps = History & { name: (typeof DIMENSIONS)[number]; rest: number };

function One({ name, rest, cycles, across }: OneProps) {
  const { timezone } = useOwner();
  const of = ({ feeling }: Cycle) => feeling[name] ?? rest;
  const farthest = Math.max(...cycles.map((one) => Math.abs(of(one) - rest)));
  const reach = Math.max(Math.ceil(10 * farthest), 1) / 10;
  const up = [Math.max(rest - reach, 0), Math.min(rest + reach, 1)] as const;
  const readings = cycles.map((one) => ({
    at: one.time,
    label: `${formatTime(one.time, timezone, "minute")}: ${level(of(one))}`,
  }));
  return (
    <div className={styles.tinted} data-of={name}>
      <h3>{capitalised(name)}</h3>
      <Chart
        label={`${capitalised(name)}, cycle by cycle`}
        height={130}
        across={across}
        up={up}
        levels={[...up, rest].map((at) => ({ at, label: at.toFixed(1) }))}
        ticks={useTimeTicks(across)}
        readings={readings}
      >
        {({ x, y }) =>
          runs(cycles, LONGEST_GAP).map((run) => {
            const line = path(run.map((one) => [x(one.time), y(of(one))]));
            return (
              <g key={run[0].id}>
                <path className={styles.area} d={`${line}V${y(rest)}H${x(run[0].time)}Z`} />
                <path className={styles.line} d={line} />
              </g>
            );
          })
        }
      </Chart>
    </div>
  );
}
