import { api, type Schemas } from "@/api/client";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { shortDay } from "@/lib/days";
import { counted } from "@/lib/words";
import { DAY } from "../chart/axis";
import { Chart } from "../chart/chart";
import { AsTable } from "../chart/table";
import { useDayAxis } from "../chart/ticks";
import { COLUMNS, cells, LEVELS, told } from "./estimates";
import { Range } from "./range";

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
  const readings = days.map((one) => ({
    at: Date.parse(one.day),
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
        {({ x, y }) =>
          days.map((one) => (
            <Range
              key={one.day}
              of={one}
              x={x(Date.parse(one.day))}
              width={Math.min(0.7 * (x(DAY) - x(0)), 26)}
              y={y}
            />
          ))
        }
      </Chart>
      <AsTable
        label="Your mood by day"
        columns={["Day", ...COLUMNS, "Turns"]}
        rows={() => days.map((one) => [one.day, shortDay(one.day), ...cells(one), `${one.turns}`])}
      />
    </>
  );
}
