import type { AuditEvent } from "@/features/events/beat";
import { plain } from "@/lib/words";

type Step = {
  kind: "wait" | "approval" | "model" | "tool" | "work";
  label: string;
  start: number;
  /** Null while it goes on. */
  end: number | null;
  hasFailed: boolean;
  /** The event that says most about it. */
  event: AuditEvent;
};

const SHOWN_AS_WAITS = ["clockwork", "basilisk"];

/** A task's events, oldest first, as spans of time. */
export function stepsOf(events: readonly AuditEvent[]): Step[] {
  const steps: Step[] = [];
  const open = new Map<string, Step[]>();
  let hasFinished = false;

  for (const event of events) {
    const { event_type: type, phase, data, creature } = event;
    const at = Date.parse(event.at);
    // An approval's own time is that of recording it, not that of the wait.
    const took =
      type !== "approval" && typeof data.milliseconds === "number" ? data.milliseconds : null;
    const begin = (key: string, kind: Step["kind"], label: string, start = at) => {
      const step = { kind, label, start, end: null, hasFailed: false, event };
      steps.push(step);
      open.set(key, [...(open.get(key) ?? []), step]);
    };
    const end = (key: string, hasFailed = false) => {
      const step = open.get(key)?.shift();
      const until = took === null ? at : (step?.start ?? at) + took;
      return step && Object.assign(step, { end: until, hasFailed, event });
    };
    const tool = plain(String(data.tool));
    hasFinished ||= type === "task_finish";

    if (type === "approval") {
      const key = `approval ${data.approval}`;
      if (data.state === "pending") begin(key, "approval", `Your approval: ${tool.toLowerCase()}`);
      else end(key, data.state !== "approved");
    } else if (phase === "start") {
      // A result may be delivered hours later, which would dwarf every step.
      if (hasFinished || SHOWN_AS_WAITS.includes(creature)) continue;
      begin(`work ${event.work}`, "work", plain(creature));
    } else if (phase === "complete" || phase === "error") {
      const step = end(`work ${event.work}`, phase === "error");
      // The creature that a tool lights has the same span as the call.
      if (step && type === "tool_used") steps.splice(steps.indexOf(step), 1);
    } else if (type === "llm_response") {
      begin("model", "model", `${plain(String(data.backend))} model`, at - (took ?? 0));
      end("model");
    } else if (type === "tool_dispatch") {
      begin(`tool ${tool}`, "tool", tool);
    } else if (type === "tool_complete") {
      end(`tool ${tool}`, event.decision === "failed");
    } else if (type === "task_enqueue") {
      begin("wait", "wait", "In the queue");
    } else if (data.state === "SUSPENDED" && data.cause !== "approval") {
      begin("wait", "wait", type === "task_preempt" ? "Giving way" : "Waiting out an outage");
    } else if (data.state === "RUNNING" || type === "task_finish") {
      end("wait");
      // What a crash or a cancellation left open is over. The task's own run ends just after it.
      for (const step of steps) {
        if (type === "task_resume" || step.kind !== "work") step.end ??= at;
      }
      for (const [key, waiting] of open)
        open.set(
          key,
          waiting.filter((one) => one.end === null),
        );
    }
  }
  return steps.sort((a, b) => a.start - b.start);
}
