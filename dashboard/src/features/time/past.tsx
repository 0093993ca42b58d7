import { useMemo, useState } from "react";
import { Panel } from "@/components/page";
import { Some } from "@/components/some";
import { useCreatures } from "@/features/events/feed";
import { JobRow } from "@/features/events/job-row";
import type { View } from "@/features/events/replay";
import { Scene } from "@/features/reef/scene/scene";
import { plain } from "@/lib/words";
import { type Address, endOf } from "./address";
import type { Day } from "./day";
import { Decisions } from "./decisions";
import styles from "./past.module.css";
import { Scrubber, TICK_MS } from "./scrubber";

const JOBS = 3;

/** The reef, the queue and the decisions at one moment of a day. */
export function Past({ day, address }: { day: Day; address: Address }) {
  const { creature, task, change } = address;
  const { cards } = useCreatures();
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const beats = useMemo(
    () =>
      day.beats.filter(
        (beat) => (!creature || beat.creature === creature) && (!task || beat.task_id === task),
      ),
    [day, creature, task],
  );
  const dimmed = useMemo(() => {
    const involved = new Set(beats.map((beat) => beat.creature));
    const others = cards.map(({ id }) => id).filter((id) => id !== creature && !involved.has(id));
    return new Set(creature || task ? others : []);
  }, [beats, cards, creature, task]);
  const moment = address.moment ?? beats.at(-1) ?? day.beats.at(-1) ?? endOf(day.since);
  const view = day.recording.viewAt(moment, isPlaying ? TICK_MS * speed : 0);

  return (
    <>
      <Scrubber {...{ day, beats, moment, address, isPlaying, setPlaying, speed, setSpeed }} />
      <div className={styles.past}>
        <div className={styles.tank}>
          <Scene
            creatures={cards}
            states={view.states}
            lights={view.lights}
            selected={creature}
            onSelect={(id) => change({ creature: id === creature ? null : id })}
            dimmed={dimmed}
            isStill={!isPlaying}
          />
        </div>
        <div className={styles.side}>
          <Awake states={view.states} />
          <Panel title="Queue">
            {!view.queue.length && <p className="quiet">Nothing was running or waiting.</p>}
            <Some of={view.queue} step={JOBS}>
              {(job) => <JobRow key={job.task_id} job={job} time={view.time} />}
            </Some>
          </Panel>
          <Decisions beats={beats} moment={moment} address={address} />
        </div>
      </div>
    </>
  );
}

/** On a phone the reef is below the fold, so its state is also said in a line. */
function Awake({ states }: Pick<View, "states">) {
  const awake = [...states].map(([id, state]) => `${plain(id)} (${state})`).sort();
  return <p className={styles.awake}>{awake.join(", ") || "Every creature was idle."}</p>;
}
