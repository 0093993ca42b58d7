import { type KeyboardEvent, type PointerEvent, useEffect, useEffectEvent } from "react";
import { formatTime, When } from "@/components/when";
import { type Beat, countUpTo, isAfter, type Place } from "@/features/events/beat";
import { ERROR_MS } from "@/features/events/replay";
import { HOUR } from "@/lib/days";
import { useOwner } from "@/lib/owner";
import { type Address, endOf } from "./address";
import type { Day } from "./day";
import { Histogram } from "./histogram";
import styles from "./scrubber.module.css";

export const TICK_MS = 100;
const SPEEDS = [1, 10, 60];
const ZOOMS = new Map([
  ["hour", HOUR],
  ["minute", 60_000],
]);

type Props = {
  day: Day;
  beats: readonly Beat[];
  moment: Place;
  address: Address;
  isPlaying: boolean;
  setPlaying: (isPlaying: boolean) => void;
  speed: number;
  setSpeed: (speed: number) => void;
};

export function Scrubber({ day, beats, moment, address, ...player }: Props) {
  const { isPlaying, setPlaying, speed, setSpeed } = player;
  const { seek, change, zoom } = address;
  const { timezone } = useOwner();
  const width = ZOOMS.get(zoom ?? "") ?? day.until - day.since;
  const from = moment.time - ((moment.time - day.since) % width);
  const to = Math.min(from + width, day.until);

  const count = countUpTo(beats, moment);
  const [current, next] = [beats[count - 1], beats[count]];
  const previous = current && isAfter(moment, current) ? current : beats[count - 2];

  function step(event: KeyboardEvent) {
    if (event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    event.preventDefault();
    seek((event.key === "ArrowLeft" ? previous : next) ?? moment);
  }

  // iOS moves a slider only from its thumb, which is too thin here for a finger to find.
  function drag({ pointerType, clientX, currentTarget }: PointerEvent) {
    if (pointerType !== "touch") return;
    const box = currentTarget.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - box.left) / box.width, 0), 1);
    seek(endOf(from + Math.round(share * (to - from - 1))));
  }

  const tick = useEffectEvent(() => {
    const time = Math.min(moment.time + TICK_MS * speed, day.until - 1);
    const isQuiet = !current || time - current.time > ERROR_MS;
    if (!next && (isQuiet || time === moment.time)) setPlaying(false);
    else seek(endOf(isQuiet && next ? Math.max(time, next.time - 1000) : time));
  });
  useEffect(() => {
    if (!isPlaying) return;
    const ticker = setInterval(tick, TICK_MS);
    return () => clearInterval(ticker);
  }, [isPlaying]);

  function playOrPause() {
    if (!isPlaying && !next && beats[0]) seek(beats[0]);
    setPlaying(!isPlaying);
  }

  return (
    <section className={styles.scrubber} aria-label="Moment in time">
      <div className={styles.controls}>
        <strong className={styles.clock}>
          <When at={moment.time} as="second" />
        </strong>
        <div className="row">
          <button
            type="button"
            aria-label="Previous event"
            disabled={!previous}
            onClick={() => seek(previous ?? moment)}
          >
            ‹
          </button>
          <button type="button" className="primary" disabled={!beats.length} onClick={playOrPause}>
            {isPlaying ? "Pause" : "Play"}
          </button>
          <button
            type="button"
            aria-label="Next event"
            disabled={!next}
            onClick={() => seek(next ?? moment)}
          >
            ›
          </button>
        </div>
        <div className={styles.options}>
          <select
            aria-label="Speed"
            value={speed}
            onChange={({ target }) => setSpeed(Number(target.value))}
          >
            {SPEEDS.map((times) => (
              <option key={times} value={times}>
                {times}×
              </option>
            ))}
          </select>
          <select
            aria-label="Zoom"
            value={zoom ?? ""}
            onChange={({ target }) => change({ zoom: target.value })}
          >
            <option value="">Whole day</option>
            <option value="hour">This hour</option>
            <option value="minute">This minute</option>
          </select>
          <button type="button" onClick={() => change({ at: null, day: null })}>
            Latest
          </button>
        </div>
      </div>
      <div className={styles.track}>
        <Histogram beats={beats} from={from} to={to} />
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext={formatTime(moment.time, timezone, "second")}
          min={0}
          max={to - from - 1}
          value={moment.time - from}
          onChange={({ target }) => seek(endOf(from + target.valueAsNumber))}
          onKeyDown={step}
          onPointerMove={drag}
        />
      </div>
      <p className={styles.ticks} aria-hidden="true">
        {[0, 1, 2, 3, 4].map((quarter) => (
          <When
            key={quarter}
            at={from + ((to - from) * quarter) / 4}
            as={zoom === "minute" ? "second" : "clock"}
          />
        ))}
      </p>
    </section>
  );
}
