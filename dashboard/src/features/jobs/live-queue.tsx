import { api, http, queries, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Failure } from "@/components/loaded";
import { useLive } from "@/features/events/feed";
import { JobRow } from "@/features/events/job-row";
import { PRIORITIES } from "@/features/events/queue";
import { plain } from "@/lib/words";
import styles from "./jobs.module.css";

type Task = Schemas["Task"];

const [, ...CHOICES] = PRIORITIES;

/** The kernel's list says what is there. The feed adds each one's age, creature and model. */
export function LiveQueue({ tasks }: { tasks: Task[] }) {
  const { queue, time } = useLive();
  return (
    <ol className="list">
      {tasks.map((task) => {
        const { task_id, state, priority, name } = task;
        const job = queue.find((one) => one.task_id === task_id) ?? { task_id, state };
        return (
          <JobRow key={task_id} job={{ ...job, priority }} time={time} name={name}>
            <Controls task={task} />
          </JobRow>
        );
      })}
    </ol>
  );
}

function Controls({ task }: { task: Task }) {
  const params = { path: { task_id: task.task_id } };
  const move = api.useMutation("patch", "/v1/tasks/{task_id}", {
    onSettled: () => queries.invalidateQueries(),
  });
  return (
    <div className={styles.controls}>
      {task.priority !== "REALTIME" && (
        <select
          aria-label={`Priority of ${task.name}`}
          value={move.isPending ? move.variables.body.priority : task.priority}
          onChange={({ target }) =>
            move.mutate({ params, body: { priority: target.value as (typeof CHOICES)[number] } })
          }
        >
          {CHOICES.map((priority) => (
            <option key={priority} value={priority}>
              {plain(priority)}
            </option>
          ))}
        </select>
      )}
      <Confirm
        label="Cancel"
        name={`Cancel ${task.name}`}
        title={`Cancel “${task.name}”?`}
        verb="Cancel the task"
        back="Keep it"
        className=""
        act={() => http.DELETE("/v1/tasks/{task_id}", { params })}
      >
        <p>It stops for good. What it has already done stays.</p>
      </Confirm>
      <Failure error={move.error} />
    </div>
  );
}
