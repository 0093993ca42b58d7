import { api } from "@/api/client";
import { DayPanels } from "@/components/day-panels";
import { Empty } from "@/components/empty";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Pager } from "@/components/pager";
import { dayAfter, dayOf } from "@/lib/days";
import { useFragment } from "@/lib/fragment";
import { NothingYet } from "../parts/nothing-yet";
import { ConversationRow } from "./conversation-row";

const SIZE = 40;

export function ConversationList() {
  const { get, offset = 0, change } = useFragment();
  const day = get("day");
  const listed = api.useQuery("get", "/context/v1/conversations", {
    params: { query: { until: dayAfter(day), limit: SIZE, offset } },
  });
  return (
    <div className={layout.narrow}>
      <label className="row">
        <span className="quiet">Go back to</span>
        <input
          type="date"
          min="1900-01-01"
          defaultValue={day}
          onChange={({ target }) => target.validity.valid && change({ day: target.value }, true)}
        />
      </label>
      <Loaded query={listed}>
        {({ total, conversations }) => (
          <>
            {total === 0 && day && <Empty>Nothing was heard on or before that day.</Empty>}
            {total === 0 && !day && <NothingYet>There are no conversations yet.</NothingYet>}
            <DayPanels of={conversations} day={(one) => dayOf(one.started_at)}>
              {(ofDay) => (
                <ul className="list">
                  {ofDay.map((one) => (
                    <ConversationRow key={one.id} conversation={one} time="clock" />
                  ))}
                </ul>
              )}
            </DayPanels>
            <Pager offset={offset} size={SIZE} total={total} back="Later" on="Earlier" />
          </>
        )}
      </Loaded>
    </div>
  );
}
