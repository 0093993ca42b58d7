import { useState } from "react";
import { api, http, queries, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Failure, Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { useOwner } from "@/lib/owner";
import parts from "../parts/parts.module.css";
import { Grounds } from "./patterns";

const KINDS = { value: "A value", blind_spot: "A blind spot" };

/** She never volunteers a guess, so they are not even fetched until they are asked for. */
export function Guesses() {
  const [isWanted, setWanted] = useState(false);
  const toggle = (
    <button type="button" aria-expanded={isWanted} onClick={() => setWanted(!isWanted)}>
      {isWanted ? "Hide" : "Show"} her guesses
    </button>
  );
  return (
    <Panel title="Guesses" aside={toggle}>
      <p className="quiet">
        If you turn them on, she guesses at your values and blind spots. She may well be wrong, and
        never brings one up.
      </p>
      {isWanted && <Shown />}
    </Panel>
  );
}

function Shown() {
  const found = api.useQuery("get", "/context/v1/guesses", {}, { gcTime: 0 });
  const turn = api.useMutation("patch", "/context/v1/guesses", {
    gcTime: 0,
    onSettled: () => queries.invalidateQueries(),
  });
  const mayTurn = useOwner().inner_life && !turn.isPending;
  return (
    <Loaded query={found}>
      {({ enabled, guesses = [] }) => (
        <>
          {!enabled && <p>Guesses are off.</p>}
          {enabled && !guesses.length && (
            <p>None yet. A guess has to rest on five separate days.</p>
          )}
          {guesses.length > 0 && (
            <ul className="list">
              {guesses.map((guess) => (
                <Guess key={guess.id} {...guess} />
              ))}
            </ul>
          )}
          <Failure error={turn.error} />
          <div className="row">
            <button
              type="button"
              disabled={!mayTurn}
              onClick={() => turn.mutate({ body: { enabled: !enabled } })}
            >
              Turn guesses {enabled ? "off" : "on"}
            </button>
            {guesses.length > 0 && (
              <Confirm
                label="Erase all"
                title="Erase all her guesses?"
                className="danger"
                act={() => http.DELETE("/context/v1/guesses")}
              >
                <p>Your words stay in her memory.</p>
              </Confirm>
            )}
          </div>
        </>
      )}
    </Loaded>
  );
}

function Guess({ id, kind, text, days, quotes }: Schemas["Guess"]) {
  const erase = () =>
    http.DELETE("/context/v1/guesses/{guess_id}", { params: { path: { guess_id: id } } });
  const words = <p dir="auto">{text}</p>;
  return (
    <li className={parts.item}>
      <div className={parts.beside}>
        <span className="quiet">{KINDS[kind]}</span>
        <Confirm label="Erase" title="Erase this guess?" act={erase}>
          {words}
        </Confirm>
      </div>
      {words}
      <Grounds days={days} quotes={quotes} />
    </li>
  );
}
