import { api, http, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Panel } from "@/components/page";
import { Some } from "@/components/some";
import { counted } from "@/lib/words";
import styles from "./trust.module.css";

export function Signals() {
  const listed = api.useQuery("get", "/v1/trust/signals", { params: { query: { limit: 100 } } });
  const total = listed.data?.total ?? 0;
  const erase = total > 0 && (
    <Confirm
      label="Erase all"
      title="Erase all signals?"
      act={() => http.DELETE("/v1/trust/signals")}
    >
      <p>{counted(total, "signal")} will go, and every score starts again from nothing.</p>
    </Confirm>
  );
  return (
    <Panel title="Latest signals" aside={erase}>
      <Loaded query={listed}>
        {({ signals }) =>
          signals.length ? (
            <Some of={signals} step={5}>
              {(signal) => <Signal key={signal.id} {...signal} />}
            </Some>
          ) : (
            <p className="quiet">None yet. They come from what you do, never from her opinion.</p>
          )
        }
      </Loaded>
    </Panel>
  );
}

function Signal({ label, is_good, dimension, at }: Schemas["Signal"]) {
  return (
    <li className={styles.signal} data-good={is_good}>
      <span role="img" aria-label={is_good ? "Good" : "Bad"}>
        {is_good ? "+" : "−"}
      </span>
      <div>
        <p>{label}</p>
        <p className="quiet">
          <Near at={at} /> · {dimension}
        </p>
      </div>
    </li>
  );
}
