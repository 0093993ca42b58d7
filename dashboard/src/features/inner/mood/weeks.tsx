import { api, type Schemas } from "@/api/client";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { DAY, shortDay } from "@/lib/days";
import { counted } from "@/lib/words";
import { Chart } from "../chart/chart";
import { AsTable } from "../chart/table";
import { useDayAxis } from "../chart/ticks";
import { COLUMNS, cells, LEVELS, told } from "./estimates";
import { Ranges } from "./range";

const DAYS = 14;

export function Weeks() {
  const span = api.useQuery("get", "/context/v1/mood/days");
  return (
    <Panel title="The last two weeks">
      <Loaded query={span}>
        {({ days }) => {
          const last = days.at(-1);
          if (!last) return <p className="quiet">She has read nothing of yours in that time.</p>;
          return <Days days={days} last={last.day} />;
        }}
      </Loaded>
    </Panel>
  );
}

function Days({ days, last }: { days: Schemas["MoodDay"][]; last: string }) {
  const first = days[0]?.day ?? last;
  const count = Math.max((Date.parse(last) - Date.parse(first)) / DAY + 1, DAYS);
  const placed = days.map((one) => ({ ...one, time: Date.parse(one.day) }));
  const readings = placed.map((one) => ({
    at: one.time,
    label: `${shortDay(one.day)}: ${told(one)}, from ${counted(one.turns, "turn")}`,
  }));
  return (
    <>
      <Chart
        label="Your mood, day by day"
        height={220}
        up={[-1, 1]}
        levels={LEVELS}
        readings={readings}
        {...useDayAxis(last, count)}
      >
        {(scales) => <Ranges estimates={placed} step={DAY} {...scales} />}
      </Chart>
      <AsTable
        label="Your mood by day"
        columns={["Day", ...COLUMNS, "Turns"]}
        rows={() => days.map((one) => [one.day, shortDay(one.day), ...cells(one), `${one.turns}`])}
      />
    </>
  );
}
