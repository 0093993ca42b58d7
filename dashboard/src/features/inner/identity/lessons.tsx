import { api, http } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Panel } from "@/components/page";
import { Some } from "@/components/some";
import { When } from "@/components/when";
import { TaskLink } from "@/features/events/task-name";
import { counted } from "@/lib/words";
import parts from "../parts/parts.module.css";

export function Lessons() {
  const learned = api.useQuery("get", "/v1/lessons");
  const erase = (lesson_id: string) =>
    http.DELETE("/v1/lessons/{lesson_id}", { params: { path: { lesson_id } } });
  return (
    <Panel title="Lessons">
      <Loaded query={learned}>
        {({ lessons }) =>
          lessons.length ? (
            <Some of={lessons} step={5}>
              {({ id, text, is_general, days, expires_at }) => (
                <li key={id} className={parts.beside}>
                  <div>
                    <p dir="auto">{text}</p>
                    <p className="quiet">
                      For {is_general ? "every request" : "requests like it"} · learned on{" "}
                      {counted(days, "day")} · until <When at={expires_at} as="day" />
                    </p>
                  </div>
                  <Confirm label="Erase" title="Erase this lesson?" act={() => erase(id)}>
                    <p dir="auto">{text}</p>
                  </Confirm>
                </li>
              )}
            </Some>
          ) : (
            <p className="quiet">
              None. Each evening she reviews the three interactions that went worst, and what she
              learns from them goes into later prompts.
            </p>
          )
        }
      </Loaded>
    </Panel>
  );
}

/** Nothing at all until something has gone wrong. */
export function Reviews() {
  const { data } = api.useQuery("get", "/v1/reviews", { params: { query: { limit: 14 } } });
  const worst = (data?.reviews ?? []).flatMap(({ day, worst }) =>
    worst.map((one, rank) => ({ ...one, key: `${day} ${rank}` })),
  );
  if (!worst.length) return null;
  return (
    <Panel title="What went worst">
      <Some of={worst} step={3}>
        {({ key, at, summary, task_id, request }) => (
          <li key={key}>
            <p dir="auto">{summary}</p>
            <p className="quiet">
              <Near at={at} />
              {task_id && request && (
                <>
                  {" · "}
                  <TaskLink id={task_id} name={`“${request}”`} />
                </>
              )}
            </p>
          </li>
        )}
      </Some>
    </Panel>
  );
}
