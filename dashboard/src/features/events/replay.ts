/** Events and a moment give the reef and the queue. The live page and time travel both use it. */

import type { Schemas } from "@/api/client";
import type { CreatureState } from "@/features/creatures/states";
import { type Beat, idOf } from "./beat";
import { advanceQueue, inOrder, type Queue, type QueuedTask } from "./queue";

const ACTIVATING_MS = 600;
const COMPLETING_MS = 1400;
export const ERROR_MS = 4000;
const LIGHT_MS = 1500;
/** Work with no end by now is taken to have died with its process. */
export const LONGEST_WORK_MS = 20 * 60_000;
const HANDOVER_MS = 2000;
const MOST_LIGHTS = 10;

type Touch = { creature: string; time: number };
type Work = Touch & { task: string | null };
type Activity = Partial<Record<"woke" | "ended" | "failed" | "decided" | "seen", number>>;
type Light = { key: string; from: string; to: string; time: number };

export type Cards = readonly Schemas["CreatureCard"][];
export type Job = QueuedTask & { creature: string };
export type View = {
  time: number;
  /** One that is missing is idle. */
  states: ReadonlyMap<string, CreatureState>;
  lights: Light[];
  queue: Job[];
};

/** The values in its maps are replaced and never changed, which makes a copy cheap. */
export class Replay {
  private activities = new Map<string, Activity>();
  private open = new Map<string, Work>();
  private touches = new Map<string, Touch>();
  private lights = new Map<string, Light>();
  private queue: Queue = { tasks: new Map(), order: [] };

  constructor(private readonly cards: Cards) {}

  copy(): Replay {
    const copy = new Replay(this.cards);
    copy.activities = new Map(this.activities);
    copy.open = new Map(this.open);
    copy.touches = new Map(this.touches);
    copy.lights = new Map(this.lights);
    copy.queue = { ...this.queue, tasks: new Map(this.queue.tasks) };
    return copy;
  }

  advance(beat: Beat): void {
    const { creature, time, phase, work, task_id: task } = beat;
    dropOlder(this.open, time - LONGEST_WORK_MS);
    dropOlder(this.touches, time - LONGEST_WORK_MS);
    if (beat.event_type === "task_recover") this.endKernelsWork();

    const activity: Activity = { ...this.activities.get(creature), seen: time };
    if (phase === "start") {
      this.light(beat);
      if (!this.isWorking(creature)) activity.woke = time;
      activity.failed = undefined;
      if (work) this.open.set(work, { creature, time, task });
    } else if (phase === "complete" || phase === "error") {
      activity[phase === "error" ? "failed" : "ended"] = time;
      if (work) this.open.delete(work);
    } else {
      this.light(beat);
      activity.decided = time;
    }
    this.activities.set(creature, activity);
    if (task) putLast(this.touches, task, { creature, time });
    advanceQueue(this.queue, beat);
  }

  /**
   * As things stand at `time`, if nothing more has happened by then. What stirred in the `skipped`
   * milliseconds before it is shown too, or a fast playback would pass over short work.
   */
  view(time: number, skipped = 0): View {
    const open = [...this.open.values()].filter((work) => time - work.time < LONGEST_WORK_MS);
    const states = new Map<string, CreatureState>();
    for (const [creature, activity] of this.activities) {
      const isWorking = open.some((work) => work.creature === creature);
      const state = stateOf(activity, isWorking, time);
      if (state !== "idle") states.set(creature, state);
      else if (time - (activity.seen ?? -Infinity) < skipped) states.set(creature, "activating");
    }
    const lights = [...this.lights.values()].filter((light) => time - light.time < LIGHT_MS);
    const queue = inOrder(this.queue).map((task) => {
      const doer = open.findLast((work) => work.task === task.task_id)?.creature ?? "golem";
      const keeper = task.cause === "approval" ? "basilisk" : "clockwork";
      return { ...task, creature: task.state === "RUNNING" ? doer : keeper };
    });
    return { time, states, lights, queue };
  }

  private light(beat: Beat): void {
    const { creature: to, time } = beat;
    dropOlder(this.lights, time - LIGHT_MS);
    if (this.lights.size >= MOST_LIGHTS) return;
    const from = this.touches.get(beat.task_id ?? "")?.creature ?? this.giverTo(beat);
    const path = `${from} ${to}`;
    if (!from || from === to || this.lights.has(path)) return;
    this.lights.set(path, { key: idOf(beat), from, to, time });
  }

  /** Of those that hand work to a creature, the one that was active last, if it just was. */
  private giverTo({ creature, time, phase }: Beat): string | undefined {
    if (phase !== "start" && this.isWorking(creature)) return undefined;
    const seen = (id: string) => this.activities.get(id)?.seen ?? -Infinity;
    return this.cards
      .filter(({ hands_to }) => hands_to.includes(creature))
      .filter(({ id }) => time - seen(id) < HANDOVER_MS || this.isWorking(id))
      .sort((a, b) => seen(b.id) - seen(a.id))[0]?.id;
  }

  private isWorking(creature: string): boolean {
    for (const work of this.open.values()) if (work.creature === creature) return true;
    return false;
  }

  private endKernelsWork(): void {
    for (const [id, { creature }] of this.open) {
      if (this.cards.find((card) => card.id === creature)?.service === "kernel") {
        this.open.delete(id);
      }
    }
  }
}

function stateOf(activity: Activity, isWorking: boolean, time: number): CreatureState {
  const { woke = -Infinity, ended = -Infinity, failed = -Infinity, decided = -Infinity } = activity;
  const awake = woke + ACTIVATING_MS;
  if (time - failed < ERROR_MS) return "error";
  if (time < awake) return "activating";
  if (isWorking) return "working";
  // However short the work was, it gets the whole of both states.
  if (ended >= woke && time - Math.max(ended, awake) < COMPLETING_MS) return "completing";
  return time - decided < ACTIVATING_MS ? "activating" : "idle";
}

function putLast<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.delete(key);
  map.set(key, value);
}

/** The map must be in the order of time. */
function dropOlder(map: Map<string, { time: number }>, limit: number): void {
  for (const [key, { time }] of map) {
    if (time > limit) return;
    map.delete(key);
  }
}
