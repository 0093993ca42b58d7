import type { ReactNode } from "react";
import { Creature } from "@/features/creatures/creature";
import { plain } from "@/lib/words";
import styles from "./job-row.module.css";
import type { Job } from "./replay";
import { TaskLink } from "./task-name";
import { duration } from "./words";

const FLASH_MS = 6000;
const CAUSES: Record<string, string> = {
  higher_priority: "Gave way to a more urgent task",
  chat: "Gave way to a chat",
  approval: "Waits for your approval",
  outage: "Waits out an outage",
  restart: "Interrupted by a restart",
};

type Props = {
  job: Pick<Job, "task_id" | "state" | "priority"> & Partial<Job>;
  time: number;
  name?: string;
  children?: ReactNode;
};

export function JobRow({ job, time, name, children }: Props) {
  const { task_id, state, priority, creature, backend, since, preemptedAt } = job;
  const isFlashing = !!preemptedAt && time - preemptedAt < FLASH_MS;
  const cause = CAUSES[job.cause ?? ""] ?? (isFlashing && "Gave way for a moment");
  return (
    <li className={styles.job} data-preempted={isFlashing || undefined}>
      <span className={styles.portrait}>
        {creature && <Creature id={creature} state={state === "RUNNING" ? "working" : "idle"} />}
      </span>
      <div className={styles.about}>
        <TaskLink id={task_id} name={name} />
        <p className={styles.facts}>
          <strong data-job-state={state}>{plain(state)}</strong>
          <span>{priority === "REALTIME" ? "Live chat" : `${plain(priority)} priority`}</span>
          {since && (
            <span>{duration(Math.max(Math.floor((time - since) / 1000), 1) * 1000)} old</span>
          )}
          {creature && <span>with {plain(creature)}</span>}
          <span>{backend ? `${plain(backend)} model` : "No model yet"}</span>
        </p>
        {cause && <p className={styles.cause}>{cause}</p>}
      </div>
      {children}
    </li>
  );
}
