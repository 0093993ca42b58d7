import { Link } from "wouter";
import { Empty } from "@/components/empty";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Pager } from "@/components/pager";
import { useFragment } from "@/lib/fragment";
import { ALL_KINDS, KINDS, KindMark } from "../parts/kinds";
import { NothingYet } from "../parts/nothing-yet";
import styles from "./entities.module.css";
import { EntityCards } from "./entity-cards";
import { useEntities } from "./use-entities";

const SIZE = 60;

export function EntityList() {
  const { get, offset = 0, change, addressWith } = useFragment();
  const q = get("q") ?? "";
  const type = ALL_KINDS.find((kind) => kind === get("kind"));
  const listed = useEntities({ q, type, offset, limit: SIZE });
  return (
    <>
      <div className={layout.spread}>
        <input
          className={styles.finder}
          type="search"
          dir="auto"
          aria-label="Find by name"
          placeholder="Find by name"
          maxLength={200}
          value={q}
          onChange={(event) => change({ q: event.target.value }, true)}
        />
        <nav className={styles.kinds} aria-label="Kinds">
          {[undefined, ...ALL_KINDS].map((kind) => (
            <Link key={kind ?? "all"} href={addressWith({ kind })} aria-current={kind === type}>
              {kind && <KindMark kind={kind} />} {kind ? KINDS[kind].many : "All"}
            </Link>
          ))}
        </nav>
      </div>
      <Loaded query={listed}>
        {({ total, entities }) => (
          <>
            {total === 0 && (q || type) && <Empty>She knows of none like that.</Empty>}
            {total === 0 && !q && !type && <NothingYet>She has heard of nobody yet.</NothingYet>}
            <EntityCards entities={entities} />
            <Pager offset={offset} size={SIZE} total={total} />
          </>
        )}
      </Loaded>
    </>
  );
}
