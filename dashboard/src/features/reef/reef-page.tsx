import { useCallback } from "react";
import { Link, useSearchParams } from "wouter";
import { Loaded } from "@/components/loaded";
import { useCreatures, useLive } from "@/features/events/feed";
import type { View } from "@/features/events/replay";
import { usePresence } from "@/features/presence/use-presence";
import { CreaturePanel } from "./creature-panel";
import styles from "./reef-page.module.css";
import { Scene } from "./scene/scene";

export default function ReefPage() {
  const { query, cards } = useCreatures();
  const view = useLive();
  const [search, setSearch] = useSearchParams();
  const selected = cards.find(({ id }) => id === search.get("creature"));
  const select = useCallback((creature: string) => setSearch({ creature }), [setSearch]);
  return (
    <div className={styles.reef} data-presence={usePresence()}>
      <title>Reef · Annie</title>
      <h1 className="unseen">Reef</h1>
      <div className={styles.tank}>
        <Loaded query={query}>
          {({ creatures }) => (
            <Scene
              creatures={creatures}
              states={view.states}
              lights={view.lights}
              selected={selected?.id ?? null}
              onSelect={select}
            />
          )}
        </Loaded>
      </div>
      <footer className={styles.footer}>
        <Link href="/jobs">{summary(view)}</Link>
        <Link href="/creatures">Meet the creatures</Link>
      </footer>
      {selected && (
        <CreaturePanel
          key={selected.id}
          card={selected}
          state={view.states.get(selected.id) ?? "idle"}
          onClose={() => setSearch({})}
        />
      )}
    </div>
  );
}

function summary({ queue }: View): string {
  const running = queue.filter(({ state }) => state === "RUNNING").length;
  const asking = queue.filter(({ cause }) => cause === "approval").length;
  const waiting = queue.length - running - asking;
  const parts = [
    running && `${running} running`,
    waiting && `${waiting} waiting`,
    asking && `${asking} for you to approve`,
  ];
  return queue.length ? `Jobs: ${parts.filter(Boolean).join(", ")}` : "No jobs";
}
