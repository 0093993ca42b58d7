import { api, type Schemas } from "@/api/client";
import { Folded } from "@/components/bubble";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { DAY, daysAfter, shortDay } from "@/lib/days";
import { counted } from "@/lib/words";
import { Chart } from "../chart/chart";
import { AsTable } from "../chart/table";
import { useDayAxis } from "../chart/ticks";
import { percent } from "../parts/figures";
import parts from "../parts/parts.module.css";
import styles from "./identity.module.css";

type Day = Schemas["DriftDay"];

const DAYS = 14;

export function Drift() {
  const drift = api.useQuery("get", "/v1/identity/drift", { params: { query: { limit: DAYS } } });
  return (
    <Panel title="Drift">
      <Loaded query={drift}>
        {({ days }) => {
          const measured = days.filter(({ checked }) => checked > 0);
          return measured[0] ? (
            <Measured latest={measured[0]} days={measured} />
          ) : (
            <p className="quiet">
              Nothing measured yet. Each morning she counts how many of yesterday’s messages broke
              one of her checkable rules.
            </p>
          );
        }}
      </Loaded>
    </Panel>
  );
}

const told = ({ day, strayed, checked }: Day) =>
  `${shortDay(day)}: ${strayed} of ${counted(checked, "message")} strayed`;

function Measured({ latest, days }: { latest: Day; days: Day[] }) {
  const shown = days.filter(({ day }) => day > daysAfter(latest.day, -DAYS));
  const top = Math.max(Math.ceil(5 * Math.max(...shown.map(({ drift }) => drift ?? 0))), 1) / 5;
  const strayed = shown.find((one) => one.rules.some(({ broken }) => broken > 0));
  return (
    <>
      <p>
        <span className={parts.figure}>{percent(latest.drift ?? 0)}</span>{" "}
        <span className="quiet">on {told(latest)} from her rules.</span>
      </p>
      <Chart
        label="Drift, day by day"
        height={120}
        up={[0, top]}
        levels={[0, top / 2, top].map((at) => ({ at, label: percent(at) }))}
        readings={shown.toReversed().map((one) => ({ at: Date.parse(one.day), label: told(one) }))}
        {...useDayAxis(latest.day, DAYS)}
      >
        {({ x, y }) =>
          shown.map(({ day, drift }) => {
            const width = 0.7 * (x(DAY) - x(0));
            const height = Math.max(y(0) - y(drift ?? 0), 2);
            const place = { x: x(Date.parse(day)) - width / 2, y: y(0) - height, width, height };
            return <rect key={day} className={styles.bar} data-kept={!drift} rx={2} {...place} />;
          })
        }
      </Chart>
      {strayed?.rules
        .filter(({ broken }) => broken > 0)
        .map(({ text, version, broken, checked, examples }) => (
          <div key={`${version} ${text}`} className={parts.item}>
            <p dir="auto">{text}</p>
            <Folded summary={`Broken in ${broken} of ${checked} on ${shortDay(strayed.day)}`}>
              {[...new Set(examples)].map((example) => (
                <p key={example} className={parts.hers} dir="auto">
                  {example}
                </p>
              ))}
              {!examples.length && <p className="quiet">Those messages are no longer kept.</p>}
            </Folded>
          </div>
        ))}
      <AsTable
        label="Drift by day"
        columns={["Day", "Checked", "Strayed"]}
        rows={() =>
          shown.map((one) => [one.day, shortDay(one.day), `${one.checked}`, `${one.strayed}`])
        }
      />
    </>
  );
}
