import fc from "fast-check";
import { expect, test } from "vitest";
import { type Beat, isAfter } from "@/features/events/beat";
import { Replay } from "@/features/events/replay";
import { beat, CARDS } from "@/features/events/samples";
import { endOf, readMoment, writeMoment } from "./address";
import { Recording } from "./recording";

const TASKS = ["a", "b", "c"];
const happening = fc.record({
  gap: fc.constantFrom(0, 0, 1, 300, 1600, 700_000),
  creature: fc.constantFrom(...CARDS.map(({ id }) => id)),
  phase: fc.constantFrom<Beat["phase"]>("start", "decision", "complete", "error"),
  event_type: fc.constantFrom("worked", "task_enqueue", "task_preempt", "task_recover"),
  task_id: fc.constantFrom(null, ...TASKS),
  work: fc.constantFrom("x", "y", "z"),
  data: fc.record({
    state: fc.constantFrom("QUEUED", "RUNNING", "SUSPENDED", "COMPLETED"),
    backend: fc.constantFrom("local", "cloud"),
    order: fc.shuffledSubarray(TASKS),
  }),
});

test("seeking by checkpoint, in any order, equals replaying from the start", () => {
  const happenings = fc.array(happening, { minLength: 1, maxLength: 80, size: "max" });
  const seeks = fc.array(fc.tuple(fc.nat(), fc.nat(3000)), { minLength: 1 });
  const property = fc.property(
    happenings,
    fc.integer({ min: 1, max: 9 }),
    seeks,
    (all, stride, picks) => {
      let time = 0;
      const beats = all.map(({ gap, ...rest }, serial) => {
        time += gap;
        return beat(time, rest.creature, { ...rest, serial });
      });
      const recording = new Recording(CARDS, [], stride);
      recording.append(beats.slice(0, 7));
      recording.append(beats);

      for (const [pick, later] of picks) {
        const picked = beats[pick % beats.length] as Beat;
        const moment = later % 2 ? endOf(picked.time + later) : picked;
        const replay = new Replay(CARDS);
        for (const one of beats) if (!isAfter(one, moment)) replay.advance(one);
        expect(recording.viewAt(moment)).toEqual(replay.view(moment.time));
      }
    },
  );
  fc.assert(property, { seed: 1 });
});

test("a moment survives the address, and nonsense there is no moment", () => {
  for (const moment of [endOf(1772422200123), { time: 1772422200123, serial: 4 }]) {
    expect(readMoment(writeMoment(moment))).toEqual(moment);
  }
  for (const text of [null, "", "soon", "99999999999999999999-0"]) {
    expect(readMoment(text)).toBeNull();
  }
});

test("a fast playback shows what stirred between two of its frames, once", () => {
  const recording = new Recording(CARDS, []);
  recording.append([beat(1000, "owl")]);
  const awake = (time: number, skipped?: number) => [
    ...recording.viewAt(endOf(time), skipped).states.keys(),
  ];
  expect([awake(6000), awake(6000, 6000), awake(12_000, 6000)]).toEqual([[], ["owl"], []]);
});
