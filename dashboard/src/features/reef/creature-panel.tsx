import { useEffect, useRef } from "react";
import { Link } from "wouter";
import { api, type Schemas } from "@/api/client";
import { Loaded } from "@/components/loaded";
import { When } from "@/components/when";
import { Creature } from "@/features/creatures/creature";
import type { CreatureState } from "@/features/creatures/states";
import type { AuditEvent } from "@/features/events/beat";
import { Decision } from "@/features/events/decision";
import { useRefreshOn } from "@/features/events/feed";
import { duration } from "@/features/events/words";
import { plain } from "@/lib/words";
import styles from "./creature-panel.module.css";

const SHOWN = 8;

type Props = { card: Schemas["CreatureCard"]; state: CreatureState; onClose: () => void };

export function CreaturePanel({ card, state, onClose }: Props) {
  const { id } = card;
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement;
    panel.current?.focus({ preventScroll: true });
    return () => opener.focus({ preventScroll: true });
  }, []);
  return (
    <section
      ref={panel}
      className={styles.panel}
      aria-label={plain(id)}
      data-zone={card.zone}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <header>
        <Creature id={id} state={state} />
        <div>
          <h2>{plain(id)}</h2>
          <p className="quiet">
            {plain(card.zone)} zone · {state}
          </p>
        </div>
        <button type="button" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </header>
      <p>{card.process}.</p>
      <Recent creature={id} />
      <p className={styles.links}>
        <Link href={`/time?creature=${id}`}>All its decisions</Link>
        <Link href={`/creatures#${id}`}>See it in the catalogue</Link>
      </p>
    </section>
  );
}

function Recent({ creature }: { creature: string }) {
  useRefreshOn([creature]);
  const recent = api.useQuery("get", "/context/v1/events", { params: { query: { creature } } });
  return (
    <Loaded query={recent}>
      {({ events }) => {
        const decisions = events.filter(({ phase }) => phase !== "start");
        return (
          <>
            <Timings events={decisions} />
            <h3>Recent decisions</h3>
            {!decisions.length && <p className="quiet">None yet.</p>}
            <ol className="list">
              {decisions.slice(0, SHOWN).map((event) => (
                <li key={event.id}>
                  <Decision beat={event} event={event} />
                  <Link className="quiet" href={`/time?creature=${creature}&at=${event.id}`}>
                    <When at={event.at} />
                  </Link>
                </li>
              ))}
            </ol>
          </>
        );
      }}
    </Loaded>
  );
}

function Timings({ events }: { events: AuditEvent[] }) {
  const times = events.map(({ data }) => data.milliseconds).filter((ms) => typeof ms === "number");
  if (!times.length) return null;
  const sorted = times.toSorted((a, b) => a - b);
  const figures = { Latest: times[0], Usual: sorted[times.length >> 1], Slowest: sorted.at(-1) };
  return (
    <dl className={styles.timings}>
      {Object.entries(figures).map(([name, milliseconds = 0]) => (
        <div key={name}>
          <dt className="quiet">{name}</dt>
          <dd>{duration(milliseconds)}</dd>
        </div>
      ))}
    </dl>
  );
}
