import { formatTime } from "@/components/when";
import { useOwner } from "@/lib/owner";
import { capitalised, counted } from "@/lib/words";
import { path, runs } from "../chart/axis";
import { Chart, type Scales } from "../chart/chart";
import { Legend } from "../chart/legend";
import { AsTable } from "../chart/table";
import { useTimeTicks } from "../chart/ticks";
import { level, times } from "../parts/figures";
import { type Cycle, DIMENSIONS, type History, LONGEST_GAP, outcome } from "./cycles";
import styles from "./feeling.module.css";

const LEVELS = [0, 0.25, 0.5, 0.75, 1].map((at) => ({ at, label: `${at}` }));
const COLUMNS = ["When", "Desire", "Threshold", "Decision", ...DIMENSIONS.map(capitalised)];

const REACHED = <path className={styles.reached} d="M0-7 2-2 7 0 2 2 0 7-2 2-7 0-2-2Z" />;
const HELD = <circle className={styles.held} r="3" />;
const MARKS = {
  Desire: <path className={styles.line} d="M-8 0H8" />,
  "Threshold, drawn afresh each time": (
    <path className={styles.thresholds} d="M-5 2h0M0-2h0M5 1h0" />
  ),
  "Reached out": REACHED,
  "Held back by a limit": HELD,
};

export function DesireChart({ cycles, across, isCut }: History) {
  const { timezone } = useOwner();
  const when = ({ time }: Cycle) => formatTime(time, timezone, "minute");
  const readings = cycles.map((one) => ({
    at: one.time,
    label: `${when(one)}: desire ${level(one.desire)}, threshold ${level(one.threshold)}. ${outcome(one)}.`,
  }));
  const rows = () =>
    cycles.toReversed().map((one) => {
      const feelings = DIMENSIONS.map((name) => level(one.feeling[name] ?? 0));
      const urge = [level(one.desire), level(one.threshold), outcome(one)];
      return [one.id, when(one), ...urge, ...feelings] as const;
    });
  const count = (its: Cycle["decision"]) =>
    cycles.filter(({ decision }) => decision === its).length;
  const [reached, wordless] = [count("reached_out"), count("no_reason")];
  return (
    <div className={`${styles.tinted} ${styles.desire}`} data-of="desire">
      <p className="quiet">
        In {isCut && "the last "}
        {counted(cycles.length, "cycle")} she{" "}
        {reached ? `reached out ${times(reached)}` : "did not reach out"}
        {wordless > 0 && `, and ${times(wordless)} wished to but had nothing worth saying`}. She
        writes only when desire passes the threshold, she has something to say, and her limits allow
        it.
      </p>
      <Chart
        label="Desire, cycle by cycle"
        height={250}
        across={across}
        up={[0, 1]}
        levels={LEVELS}
        ticks={useTimeTicks(across)}
        readings={readings}
      >
        {(scales) => <Marks cycles={cycles} {...scales} />}
      </Chart>
      <Legend marks={MARKS} />
      <AsTable label="Her cycles" columns={COLUMNS} rows={rows} />
    </div>
  );
}

function Marks({ cycles, x, y }: Scales & { cycles: Cycle[] }) {
  const marked = (decision: Cycle["decision"]) => cycles.filter((one) => one.decision === decision);
  const at = ({ time, desire }: Cycle) => `translate(${x(time)} ${y(desire)})`;
  return (
    <>
      {runs(cycles, LONGEST_GAP).map((run) => {
        const line = path(run.map(({ time, desire }) => [x(time), y(desire)]));
        return (
          <g key={run[0].id}>
            <path className={styles.area} d={`${line}V${y(0)}H${x(run[0].time)}Z`} />
            <path className={styles.line} d={line} />
          </g>
        );
      })}
      <path
        className={styles.thresholds}
        d={cycles.map(({ time, threshold }) => path([[x(time), y(threshold)]])).join("")}
      />
      {marked("held").map((one) => (
        <g key={one.id} transform={at(one)}>
          {HELD}
        </g>
      ))}
      {marked("reached_out").map((one) => (
        <g key={one.id} transform={`${at(one)} scale(1.4)`}>
          {REACHED}
        </g>
      ))}
    </>
  );
}
