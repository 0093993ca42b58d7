import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api, type Schemas } from "@/api/client";
import { Empty } from "@/components/empty";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { useFragment } from "@/lib/fragment";
import { counted } from "@/lib/words";
import { Picker } from "../entities/picker";
import { entityAddress, graphAddress } from "../parts/addresses";
import { ALL_KINDS, KINDS, KindMark } from "../parts/kinds";
import { NothingYet } from "../parts/nothing-yet";
import { Drawing } from "./drawing";
import styles from "./graph.module.css";

// With `limit` neighbours each, this bounds what is drawn.
const MOST_EXPLORED = 5;

type Props = { map: Schemas["EntityMap"]; addressOf: (id: string) => string };

export function Explorer() {
  const around = useFragment().get("around")?.split(" ").slice(-MOST_EXPLORED);
  const [limit] = useState(() => (innerWidth < 640 ? 6 : 12));
  const found = api.useQuery(
    "get",
    "/context/v1/graph",
    { params: { query: { around, limit } } },
    { placeholderData: keepPreviousData },
  );
  return (
    <Loaded query={found}>
      {(map) => {
        if (map.entities.length > 0) return <Explored map={map} />;
        if (!around) return <NothingYet>There is nothing to draw yet.</NothingYet>;
        return (
          <Empty>
            Annie does not remember this. <Link href="/memory/graph">Start again</Link>.
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Explored({ map }: Pick<Props, "map">) {
  const addressOf = (id: string) =>
    id === map.around.at(-1)
      ? entityAddress(id)
      : graphAddress([...map.around.filter((other) => other !== id), id].slice(-MOST_EXPLORED));
  return (
    <div className={styles.explorer}>
      <figure className={styles.figure}>
        <Drawing map={map} addressOf={addressOf} />
        <figcaption className="quiet">
          {ALL_KINDS.map((kind) => (
            <span key={kind}>
              <KindMark kind={kind} /> {KINDS[kind].many}
            </span>
          ))}
          <span className={styles.known}>A fact</span>
          <span className={styles.heard}>Came up together</span>
        </figcaption>
      </figure>
      <div className={`${layout.stack} ${styles.aside}`}>
        <Picker label="Start from a name" onPick={({ id }) => navigate(graphAddress([id]))} />
        <Neighbours map={map} addressOf={addressOf} />
      </div>
    </div>
  );
}

/** What the drawing shows around its focus, in words. */
function Neighbours({ map, addressOf }: Props) {
  const entities = new Map(map.entities.map((entity) => [entity.id, entity]));
  const focus = entities.get(map.around.at(-1) ?? "");
  if (!focus) return null;
  const ties = map.ties
    .filter(({ ends }) => ends.includes(focus.id))
    .sort((a, b) => b.facts.length - a.facts.length || b.together - a.together);
  return (
    <Panel title={focus.name} aside={<Link href={entityAddress(focus.id)}>Open page</Link>}>
      {ties.length === 0 && <p className="quiet">Nothing is tied to this yet.</p>}
      <ul className="list" aria-label="Neighbours">
        {ties.map(({ ends, facts, together }) => {
          const other = entities.get(ends.find((end) => end !== focus.id) ?? "");
          return (
            other && (
              <li key={other.id}>
                <Link className={styles.neighbour} href={addressOf(other.id)}>
                  <KindMark kind={other.type} /> <bdi>{other.name}</bdi>
                </Link>
                <p className="quiet" dir="auto">
                  {facts.join(". ") || `In ${counted(together, "conversation")} together`}
                </p>
              </li>
            )
          );
        })}
      </ul>
      {map.more.includes(focus.id) && (
        <p className="quiet">These are the closest. Find any other by name.</p>
      )}
    </Panel>
  );
}
