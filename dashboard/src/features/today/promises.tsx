import { useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { api, queries, type Schemas } from "@/api/client";
import { Failure, Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Panel } from "@/components/page";
import { byOffset, distinct, More } from "@/components/paging";
import { lineUrl } from "@/lib/citations";
import { dayIn, daysAfter } from "@/lib/days";
import { useOnForgetting } from "@/lib/forgetting";
import { useOwner } from "@/lib/owner";
import { capitalised } from "@/lib/words";
import styles from "./today.module.css";
import { whoOwes } from "./wording";

type Promised = Schemas["Promise"];
type Change = Schemas["PromiseChange"];
/** `news` says what was done, and `undo` takes it back. */
type Order = { promise: Promised; change: Change; undo: Change; news: string };

const PAGE = 4;

export function Promises() {
  const open = api.useInfiniteQuery(
    "get",
    "/context/v1/promises",
    { params: { query: { limit: PAGE } } },
    byOffset(PAGE, (page: Schemas["Promises"], read) => read < page.total),
  );
  const [last, setLast] = useState<Order>();
  useOnForgetting(() => setLast(undefined));
  const { mutate, error } = api.useMutation("patch", "/context/v1/promises/{promise_id}", {
    scope: { id: "promises" },
    onSuccess: () => queries.invalidateQueries({ queryKey: ["get", "/context/v1/promises"] }),
  });
  const patch = ({ id }: Promised, body: Change, then?: Order) =>
    mutate({ params: { path: { promise_id: id } }, body }, { onSuccess: () => setLast(then) });
  const total = open.data?.pages[0]?.total;

  return (
    <Panel title="Promises" aside={!!total && <span className="quiet">{total} open</span>}>
      {last && (
        <Undo
          key={last.promise.id + last.news}
          order={last}
          onUndo={() => patch(last.promise, last.undo)}
        />
      )}
      <Failure error={error} />
      <Loaded query={open}>
        {({ pages }) =>
          total ? (
            <ul className="list">
              {distinct(pages.flatMap((page) => page.promises)).map((promise) => (
                <Item
                  key={promise.id}
                  promise={promise}
                  onOrder={(order) => patch(promise, order.change, order)}
                />
              ))}
            </ul>
          ) : (
            <p className="quiet">Nothing is owed. When she hears a promise, it appears here.</p>
          )
        }
      </Loaded>
      <More query={open}>More promises</More>
    </Panel>
  );
}

function Item({ promise, onOrder }: { promise: Promised; onOrder: (order: Order) => void }) {
  const { timezone } = useOwner();
  const { due, overdue, snoozed_until } = promise;
  const snoozedUntil = promise.urgency === 0 && snoozed_until;
  const awake = { snoozed_until: promise.said_at }; // A snooze ends by being moved into the past.
  const order = (news: string, change: Change, undo: Change = { state: "open" }) =>
    onOrder({ promise, change, undo, news });
  function snooze() {
    const morning = `${daysAfter(dayIn(timezone, Date.now()), 1)}T09:00`;
    order("Snoozed until tomorrow", { snoozed_until: morning }, awake);
  }
  return (
    <li className={styles.promise}>
      <h3 dir="auto">{capitalised(promise.what)}</h3>
      <p className="quiet">
        {whoOwes(promise)}
        {due && (
          <span className={overdue ? styles.overdue : undefined}>
            {overdue ? " · Was due " : " · Due "}
            <Near at={due} as={promise.all_day ? "day" : "minute"} />
          </span>
        )}
        {snoozedUntil && (
          <>
            {" · Snoozed until "}
            <Near at={snoozedUntil} />
          </>
        )}
      </p>
      <Link href={lineUrl(promise.segment)} dir="auto">
        “{promise.quote}”
      </Link>
      <div className="row">
        <button type="button" onClick={() => order("Done", { state: "kept" })}>
          Done
        </button>
        {snoozedUntil ? (
          <button type="button" onClick={() => order("Woken", awake, { snoozed_until })}>
            Wake
          </button>
        ) : (
          <button type="button" onClick={snooze}>
            Snooze
          </button>
        )}
        <button type="button" onClick={() => order("Dismissed", { state: "dismissed" })}>
          Not a promise
        </button>
      </div>
    </li>
  );
}

/** It takes the focus, since the button that had it is gone. */
function Undo({ order, onUndo }: { order: Order; onUndo: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus(), []);
  return (
    <p className={styles.undo} role="status">
      <span>
        {order.news}: <bdi>{order.promise.what}</bdi>
      </span>
      <button ref={button} type="button" onClick={onUndo}>
        Undo
      </button>
    </p>
  );
}
