import { api } from "@/api/client";
import { Empty } from "@/components/empty";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { useFragment } from "@/lib/fragment";
import { Off } from "../parts/notice";
import { LatestThoughts } from "../thoughts/latest";
import { useHistory } from "./cycles";
import { DesireChart } from "./desire-chart";
import styles from "./feeling.module.css";
import { FeelingCharts } from "./feeling-charts";
import { Now } from "./now";
import { ReachedOut } from "./reached-out";

const RANGES = { 24: "A day", 72: "3 days", 168: "A week", 336: "2 weeks" };
const USUAL = "72";

export function FeelingView() {
  // Feeling drifts and desire grows between cycles too.
  const temper = api.useQuery("get", "/v1/temper", {}, { refetchInterval: 60_000 });
  return (
    <Loaded query={temper}>
      {(now) => (
        <>
          {now.inner_life && !now.spontaneous && (
            <Off setting="ANNIE_SPONTANEOUS">
              Spontaneous messages are off: she thinks and feels, but never writes of her own
              accord.
            </Off>
          )}
          {now.inner_life && <Now temper={now} />}
          {now.last_cycle_at ? (
            <OverTime last={now.last_cycle_at} resting={now.baseline} />
          ) : (
            <Empty>
              She has had no moment to herself yet. Every few minutes to three quarters of an hour,
              she notices what is new, thinks, feels and decides. It will be drawn here.
            </Empty>
          )}
        </>
      )}
    </Loaded>
  );
}

function OverTime({ last, resting }: { last: string; resting: Record<string, number> }) {
  const { get, change } = useFragment();
  const hours = Object.keys(RANGES).find((one) => one === get("hours")) ?? USUAL;
  const history = useHistory(last, Number(hours));
  const ranges = (
    <fieldset className={styles.ranges} aria-label="How far back">
      {Object.entries(RANGES).map(([one, name]) => (
        <button
          key={one}
          type="button"
          aria-pressed={one === hours}
          onClick={() => change({ hours: one }, true)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
  return (
    <>
      <Panel title="Desire to reach out" aside={ranges}>
        <Loaded query={history}>{(found) => <DesireChart {...found} />}</Loaded>
      </Panel>
      {history.data && (
        <Panel title="Feeling over time">
          <FeelingCharts {...history.data} resting={resting} />
        </Panel>
      )}
      <div className={layout.columns}>
        <ReachedOut />
        <LatestThoughts />
      </div>
    </>
  );
}
