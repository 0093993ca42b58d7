/** The names in events, as a person would say them. */

import { capitalised, plain } from "@/lib/words";

const HEADLINES: Record<string, string> = {
  work_started: "Began work",
  work_finished: "Finished",
  work_failed: "Failed",
  work_stopped: "Was stopped",
  task_enqueue: "Queued a task",
  task_admit: "Let a chat straight in",
  task_dequeue: "Started a task",
  task_resume: "Resumed a task",
  task_preempt: "Made a task give way",
  task_suspend: "Paused a task",
  task_reprioritise: "Changed a task’s priority",
  task_coalesce: "Joined a repeat to its task",
  task_reject: "Refused a task",
  task_cancel: "Cancelled a task",
  task_finish: "Ended a task",
  task_order: "Put the queue in order",
  task_recover: "Picked up the queue",
  backend_classified: "Chose a model",
  llm_response: "Heard from the model",
  tool_dispatch: "Called a tool",
  tool_complete: "Got a tool’s result",
  approval: "Kept track of an approval",
};

const NAME_IN_CODE = /\b(?!ANNIE_)([A-Za-z]+(_+[A-Za-z]+)+|LOW|HIGH|[A-Z]{6,})\b/g;
const LONG_ID = /\b([0-9a-f]{8})(?:[0-9a-f]{16,}|(?:-[0-9a-f]{4,12}){4})\b/g;
const MILLISECONDS = /\b([\d.]+) ms\b/g;
const ONE_OF_MANY = /(?<![\d.]|[Vv]ersion )\b(1 (?:new )?[a-z]{3,}?)(ies|(?<=ss)es|s)\b/g;
const ONE_AND_VERB = /(?<![\d.])\b(1(?: (?!and)[\w']+){0,4}?) (were|are|hold|need)\b/g;
const SINGULAR: Record<string, string> = { were: "was", are: "is", hold: "holds", need: "needs" };

export function headline({ event_type, decision }: { event_type: string; decision: string }) {
  const [what, outcome] = [plain(event_type), plain(decision).toLowerCase()];
  const isSaid = what.toLowerCase().includes(outcome);
  return HEADLINES[event_type] ?? (isSaid ? what : `${what}: ${outcome}`);
}

/** Reasoning is written from templates, into which names in code, ids and numbers go as they are. */
export function spoken(reasoning: string): string {
  return capitalised(
    reasoning
      .replace(NAME_IN_CODE, (name) => plain(name).toLowerCase())
      .replace(LONG_ID, "$1")
      .replace(ONE_OF_MANY, (_, one, ending) => one + (ending === "ies" ? "y" : ""))
      .replace(ONE_AND_VERB, (_, one, verb) => `${one} ${SINGULAR[verb]}`)
      .replace(MILLISECONDS, (_, number) => duration(Number(number))),
  );
}

export function duration(milliseconds: number): string {
  const seconds = Math.max(milliseconds, 0) / 1000;
  if (milliseconds < 1) return "under 1 ms";
  if (seconds < 1) return `${Math.round(milliseconds)} ms`;
  if (seconds < 10) return `${Number(seconds.toFixed(1))} s`;
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
