import { api, type Schemas } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { Quote } from "@/components/quote";
import { daysAfter, fullDay } from "@/lib/days";
import { useFragment } from "@/lib/fragment";
import { capitalised, counted } from "@/lib/words";
import { percent } from "../parts/figures";
import { Arc } from "./arc";
import { type Estimate, inWords } from "./estimates";
import { Guesses } from "./guesses";
import styles from "./mood.module.css";
import { Patterns } from "./patterns";
import { Weeks } from "./weeks";

export function MoodView() {
  const { get, change } = useFragment();
  const day = get("day");
  const arc = api.useQuery(
    "get",
    "/context/v1/mood",
    { params: { query: { day } } },
    { placeholderData: (before) => before },
  );
  const shown = arc.data?.day;
  const go = (to: string) => change({ day: to }, true);
  const picker = shown && (
    <div className="row">
      <button type="button" aria-label="The day before" onClick={() => go(daysAfter(shown, -1))}>
        ←
      </button>
      <button type="button" aria-label="The day after" onClick={() => go(daysAfter(shown, 1))}>
        →
      </button>
      <button type="button" disabled={!day} onClick={() => go("")}>
        Today
      </button>
    </div>
  );
  return (
    <>
      <Panel title={shown ? fullDay(shown) : "Your day"} aside={picker}>
        <Loaded query={arc}>{(found) => <Day {...found} />}</Loaded>
      </Panel>
      <div className={layout.columns}>
        <Weeks />
        <div className={layout.stack}>
          <Patterns />
          <Guesses />
        </div>
      </div>
    </>
  );
}

function Day(arc: Schemas["MoodArc"]) {
  const { overall, turns, peak, trough } = arc;
  if (!overall || !arc.points.length) {
    return (
      <p className={layout.empty}>
        She read nothing of yours on this day. She estimates your mood from your own words and
        voice, and never a child’s or a guest’s.
      </p>
    );
  }
  return (
    <>
      <p className="quiet">
        An estimate from {counted(turns, "thing")} that you said. A tall, faint bar means that she
        had little to go on, and a gap that she did not hear you.
      </p>
      <Arc {...arc} />
      <div className={styles.summary}>
        <Overall {...overall} />
        <Extreme title="The high point" moment={peak} />
        <Extreme title="The low point" moment={trough} />
      </div>
    </>
  );
}

function Overall(estimate: Estimate) {
  const chances = (["low", "even", "high"] as const).map((one) => [one, estimate[one]] as const);
  return (
    <div>
      <h3>The whole day: {inWords(estimate)}</h3>
      <div className={styles.chances} aria-hidden="true">
        {chances.map(([lean, chance]) => (
          <span key={lean} data-lean={lean} style={{ flexGrow: chance }} />
        ))}
      </div>
      <p className="quiet">
        {chances.map(([lean, chance]) => `${capitalised(lean)} ${percent(chance)}`).join(" · ")}
      </p>
    </div>
  );
}

function Extreme({ title, moment }: { title: string; moment: Schemas["MoodArc"]["peak"] }) {
  return (
    <div>
      <h3>{title}</h3>
      {moment ? (
        <Quote of={{ ...moment, speaker: null, is_owner: true }} />
      ) : (
        <p className="quiet">Nothing stood out.</p>
      )}
    </div>
  );
}
