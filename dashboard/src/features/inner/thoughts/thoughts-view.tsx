import type { FormEvent } from "react";
import { api, http, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { DayPanels } from "@/components/day-panels";
import { Empty } from "@/components/empty";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { Pager } from "@/components/pager";
import { textIn } from "@/features/memory/parts/fields";
import { dropUnseenCopies } from "@/lib/copies";
import { dayOf } from "@/lib/days";
import { useFragment } from "@/lib/fragment";
import { counted } from "@/lib/words";
import parts from "../parts/parts.module.css";
import { Stream } from "./stream";

const SIZE = 30;

export function ThoughtsView() {
  const { get, offset = 0, change } = useFragment();
  const q = get("q");
  const listed = api.useQuery("get", "/context/v1/thoughts", {
    params: { query: { q, limit: SIZE, offset } },
  });
  function search(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    change({ q: textIn(new FormData(event.currentTarget), "q") });
  }
  return (
    <div className={layout.narrow}>
      <p className="quiet">
        What she thinks between conversations. A thought is hers, and may be wrong: she never takes
        it for a fact about you, and never cites it.
      </p>
      <search>
        <form key={q} className={parts.beside} onSubmit={search}>
          <input
            name="q"
            type="search"
            dir="auto"
            aria-label="Search her thoughts"
            placeholder="Search her thoughts"
            autoComplete="off"
            defaultValue={q}
          />
          <button type="submit">Search</button>
        </form>
      </search>
      <Loaded query={listed}>
        {(found) => (
          <>
            {q ? <Matches {...found} /> : <Days {...found} />}
            <Pager offset={offset} size={SIZE} total={found.total} />
            {!q && found.total > 0 && <EraseAll total={found.total} />}
          </>
        )}
      </Loaded>
    </div>
  );
}

function Matches({ thoughts }: Schemas["Thoughts"]) {
  if (!thoughts.length) return <Empty>She has had no thought about that.</Empty>;
  return (
    <Panel title="The closest first">
      <Stream thoughts={thoughts} time="minute" />
    </Panel>
  );
}

function Days({ total, thoughts }: Schemas["Thoughts"]) {
  if (total === 0) {
    return <Empty>No thoughts yet. She has one when she notices something new.</Empty>;
  }
  return (
    <DayPanels of={thoughts} day={({ at }) => dayOf(at)}>
      {(ofDay) => <Stream thoughts={ofDay} time="clock" />}
    </DayPanels>
  );
}

function EraseAll({ total }: { total: number }) {
  const erase = () =>
    http
      .DELETE("/context/v1/thoughts", { params: { query: { confirm: true } } })
      .then(dropUnseenCopies);
  return (
    <div>
      <Confirm label="Erase all" title="Erase all her thoughts?" className="danger" act={erase}>
        <p>{counted(total, "thought")} will go, for good. What she heard stays.</p>
      </Confirm>
    </div>
  );
}
