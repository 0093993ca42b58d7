import { Link } from "wouter";
import { http, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Quote } from "@/components/quote";
import { Some } from "@/components/some";
import { When } from "@/components/when";
import { counted } from "@/lib/words";
import { entityAddress } from "../parts/addresses";
import styles from "./entities.module.css";

type Fact = Schemas["Fact"];

const STATES = {
  current: null,
  note: "Heard once, not sure",
  outdated: "No longer so",
  overruled: "You said otherwise",
};

type Props = { fact: Fact; successor?: Fact; isOnItsPage?: boolean };

export function FactItem({ fact, successor, isOnItsPage }: Props) {
  const best = fact.sources.find((source) => source.segment === fact.segment);
  const others = [...fact.sources, ...fact.lent_by].filter((source) => source !== best);
  const isHeld = fact.state === "current" || fact.state === "note";
  return (
    <li className={styles.fact}>
      <div className={styles.claim}>
        <p>
          <bdi>{fact.text}</bdi>{" "}
          {STATES[fact.state] && <span className="tag">{STATES[fact.state]}</span>}
        </p>
        {isOnItsPage && fact.state !== "current" && <Verdict fact={fact} ended={false} />}
        {isOnItsPage && isHeld && <Verdict fact={fact} ended />}
      </div>
      {best && <Quote of={best} />}
      {others.length > 0 && (
        <details>
          <summary className="quiet">{counted(others.length, "more quote")}</summary>
          <Some of={others}>
            {(source) => (
              <li key={source.segment + source.quote}>
                <Quote of={source} />
              </li>
            )}
          </Some>
        </details>
      )}
      {fact.ended_by && fact.ended_by.segment !== fact.segment && (
        <>
          <p className="quiet">
            {successor ? "Replaced" : "Ended"} on{" "}
            <When at={fact.true_until ?? fact.ended_by.said_at} as="day" />
            {successor && ` by “${successor.text}”`}
          </p>
          <Quote of={fact.ended_by} />
        </>
      )}
      {!isOnItsPage && (
        <Link className={styles.about} href={entityAddress(fact.subject_id)}>
          More about {fact.subject}
        </Link>
      )}
    </li>
  );
}

function Verdict({ fact, ended }: { fact: Fact; ended: boolean }) {
  const { subject_id: subject, relation, value, value_id } = fact;
  const state = () =>
    http.POST("/context/v1/facts", { body: { subject, relation, value, value_id, ended } });
  return (
    <Confirm
      label={ended ? "Not true" : "True"}
      title={fact.text}
      verb={ended ? "It is not true" : "It is true"}
      className={styles.verdict}
      isDangerous={false}
      act={state}
    >
      <p>
        {ended ? "She will stop believing this" : "She will believe this"}, whatever she overhears
        later. The lines that it came from are kept.
      </p>
    </Confirm>
  );
}
