import type { Schemas } from "@/api/client";
import { Near } from "@/components/near";
import { Creature } from "@/features/creatures/creature";
import { useLive } from "@/features/events/feed";
import { capitalised, counted } from "@/lib/words";
import { level, times } from "../parts/figures";
import { Meter } from "../parts/meter";
import parts from "../parts/parts.module.css";
import { DIMENSIONS } from "./cycles";
import styles from "./feeling.module.css";

export function Now({ temper }: { temper: Schemas["Temper"] }) {
  const { words, feeling, baseline, desire, last_contact_at, unanswered } = temper;
  const facts = [
    `${temper.thoughts_today} of ${counted(temper.daily_thoughts, "thought")} used today`,
    temper.reached_out_today > 0 && `reached out ${times(temper.reached_out_today)}`,
    unanswered > 0 && `${unanswered} unanswered`,
  ];
  return (
    <section className={styles.now} aria-label="Now">
      <div className={styles.portrait}>
        <Creature id="jellyfish" state={useLive().states.get("jellyfish") ?? "idle"} />
      </div>
      <header>
        <h2>She feels {words}.</h2>
        <p className="quiet">
          {facts.filter(Boolean).join(" · ")}
          {last_contact_at && (
            <>
              {" · "}last in touch <Near at={last_contact_at} />
            </>
          )}
        </p>
      </header>
      <ul className={styles.levels}>
        {DIMENSIONS.map((name) => (
          <Level key={name} name={name} value={feeling[name] ?? 0} rest={baseline[name]} />
        ))}
        <Level name="desire" value={desire} />
      </ul>
    </section>
  );
}

function Level({ name, value, rest }: { name: string; value: number; rest?: number }) {
  return (
    <li className={styles.tinted} data-of={name}>
      <span className="quiet">{capitalised(name)}</span>{" "}
      <span className={parts.figure}>{level(value)}</span>
      {rest !== undefined && <span className="unseen">, and {level(rest)} at rest</span>}
      <Meter value={value} mark={rest} />
    </li>
  );
}
