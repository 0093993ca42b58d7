import { Link } from "wouter";
import { api } from "@/api/client";
import { Empty } from "@/components/empty";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { Pager } from "@/components/pager";
import { When } from "@/components/when";
import { byDay, fullDay } from "@/lib/days";
import { useFragment } from "@/lib/fragment";
import { useOwner } from "@/lib/owner";
import shared from "../shared/shared.module.css";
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
            {byDay(pages, ({ day }) => day).map(([day, ofDay]) => (
              <Panel key={day} title={fullDay(day)}>
                <ul className="list">
                  {ofDay.map((entry) => (
                    <Item key={entry.id} entry={entry} />
                  ))}
                </ul>
              </Panel>
            ))}
            <Pager offset={offset} size={SIZE} total={total} back="Later" on="Earlier" />
          </>
        )}
      </Loaded>
    </div>
  );
}

function Item({ entry }: { entry: Entry }) {
  return (
    <li className={shared.item}>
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
