import { Link } from "wouter";
import { api } from "@/api/client";
import { DayPanels } from "@/components/day-panels";
import { Empty } from "@/components/empty";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Pager } from "@/components/pager";
import { When } from "@/components/when";
import { useFragment } from "@/lib/fragment";
import { useOwner } from "@/lib/owner";
import parts from "../parts/parts.module.css";
import { Awakening } from "./awakening";
import { Footnote, Reasons } from "./footnote";
import styles from "./journal.module.css";
import { type Entry, pageAddress, summaryOf, titleOf } from "./words";

const SIZE = 20;

export function JournalView() {
  const { offset = 0 } = useFragment();
  const journal = api.useQuery("get", "/context/v1/journal", {
    params: { query: { limit: SIZE, offset } },
  });
  return (
    <div className={layout.narrow}>
      {useOwner().inner_life && <Awakening />}
      <Loaded query={journal}>
        {({ total, pages }) => (
          <>
            {total === 0 && (
              <Empty>
                The journal has no pages yet. Each night she copies the day’s significant
                conversations into it, word for word, and adds one footnote to each.
              </Empty>
            )}
            <DayPanels of={pages} day={({ day }) => day}>
              {(ofDay) => (
                <ul className="list">
                  {ofDay.map((entry) => (
                    <Item key={entry.id} entry={entry} />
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

function Item({ entry }: { entry: Entry }) {
  return (
    <li className={parts.item}>
      <div className={layout.spread}>
        <h3 className={styles.title} dir="auto">
          <Link href={pageAddress(entry.id)}>{titleOf(entry)}</Link>
        </h3>
        <Reasons entry={entry} />
      </div>
      <p className="quiet">
        <When at={entry.began_at} as="clock" /> · <bdi>{summaryOf(entry)}</bdi>
      </p>
      <Footnote entry={entry} />
    </li>
  );
}
