import { http, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Sources } from "@/components/sources";
import { When } from "@/components/when";
import { dropUnseenCopies } from "@/lib/copies";
import parts from "../parts/parts.module.css";
import styles from "./stream.module.css";

type Props = { thoughts: readonly Schemas["Thought"][]; time: "clock" | "minute" };

export function Stream({ thoughts, time }: Props) {
  return (
    <ol className={styles.stream}>
      {thoughts.map(({ id, text, at, written_by, segments }) => {
        const words = (
          <p className={parts.hers} dir="auto">
            {text}
          </p>
        );
        return (
          <li key={id} data-by={written_by}>
            <div className={parts.beside}>
              <span className="quiet">
                <When at={at} as={time} />
                {written_by === "code" && " · without a model"}
              </span>
              <Confirm label="Erase" title="Erase this thought?" act={() => erase(id)}>
                {words}
              </Confirm>
            </div>
            {words}
            {segments.length > 0 && <Sources summary="What prompted it" segments={segments} />}
          </li>
        );
      })}
    </ol>
  );
}

async function erase(thought_id: string) {
  await http.DELETE("/context/v1/thoughts/{thought_id}", { params: { path: { thought_id } } });
  dropUnseenCopies();
}
