import { api, queries, type Schemas } from "@/api/client";
import { Failure } from "@/components/loaded";
import { Near } from "@/components/near";
import { spelledOut } from "@/lib/words";
import parts from "../parts/parts.module.css";
import styles from "./trust.module.css";

type State = Schemas["Trial"]["state"];
type Choice = [decision: Schemas["TrialDecision"]["decision"], label: string, look?: string];

const RELOADING = { onSettled: () => queries.invalidateQueries() };
const TITLES: Record<State, string> = {
  proposed: "She proposes a step up",
  running: "A step up, on trial",
  kept: "A step up, which you kept",
  declined: "You declined her last step up",
  unanswered: "Her last proposal lapsed",
  revoked: "You revoked her last step up",
  ended: "Her last trial has ended",
};
const REVOKE: Choice = ["revoke", "Revoke", "danger"];
const CHOICES: Partial<Record<State, Choice[]>> = {
  proposed: [
    ["accept", "Start the trial", "primary"],
    ["decline", "Decline", "danger"],
  ],
  running: [["keep", "Keep it for good"], REVOKE],
  kept: [REVOKE],
};

export const isOpen = (trial: Schemas["Trial"] | null) => Boolean(trial && CHOICES[trial.state]);

export function Trial(trial: Schemas["Trial"]) {
  const { id, state, terms, ends_at, sent, stopped } = trial;
  const decide = api.useMutation("post", "/v1/trust/trials/{trial_id}", RELOADING);
  const isProposed = state === "proposed";
  if (!isOpen(trial)) return <p className="quiet">{TITLES[state]}.</p>;
  return (
    <article className={isProposed ? parts.asking : styles.trial} aria-label={TITLES[state]}>
      <strong>{TITLES[state]}</strong>
      <p dir="auto">{spelledOut(terms)}</p>
      <p className="quiet">
        {!isProposed && ` ${sent} sent, ${stopped} stopped.`}
        {ends_at && (
          <>
            {isProposed ? " Lapses" : " Ends"} <Near at={ends_at} as="day" />.
          </>
        )}
      </p>
      <Failure error={decide.error} />
      <div className="row">
        {CHOICES[state]?.map(([decision, label, look]) => (
          <button
            key={decision}
            type="button"
            className={look}
            disabled={decide.isPending}
            onClick={() =>
              decide.mutate({ params: { path: { trial_id: id } }, body: { decision } })
            }
          >
            {label}
          </button>
        ))}
      </div>
    </article>
  );
}

export function WaitingReply({ id, to, text, goes_at }: Schemas["RoutineReply"]) {
  const stop = api.useMutation("delete", "/v1/trust/replies/{reply_id}", RELOADING);
  return (
    <article className={parts.asking} aria-label="A routine reply is waiting">
      <strong>
        A routine reply{to && ` to ${spelledOut(to)}`} goes{" "}
        {goes_at ? <Near at={goes_at} /> : "15 minutes after she has told you"}, unless you stop it
      </strong>
      <p className={styles.reply} dir="auto">
        {spelledOut(text ?? "")}
      </p>
      <Failure error={stop.error} />
      <div>
        <button
          type="button"
          className="danger"
          disabled={stop.isPending}
          onClick={() => stop.mutate({ params: { path: { reply_id: id } } })}
        >
          Stop
        </button>
      </div>
    </article>
  );
}
