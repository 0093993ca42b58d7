import type { Schemas } from "@/api/client";
import { Panel } from "@/components/page";
import { capitalised, counted } from "@/lib/words";
import { percent } from "../parts/figures";
import { Meter } from "../parts/meter";
import parts from "../parts/parts.module.css";
import type { Profile } from "./profile";
import styles from "./trust.module.css";

const ARROWS = { rising: "↗", steady: "→", falling: "↘" };
const POOR = 0.6;

export function Ratings({ ratings, days }: Profile) {
  return (
    <Panel title="How far she can be trusted">
      <p className="quiet">
        From what really happened in the last {days} days: what you corrected, dismissed, edited or
        accepted, and what failed. A score needs five signals, and some weigh more than others.
      </p>
      <ul className="list">
        {ratings.map((rating) => (
          <Rating key={rating.dimension} {...rating} />
        ))}
      </ul>
    </Panel>
  );
}

function Rating({ dimension, about, score, trend, count, good, bad }: Schemas["Rating"]) {
  return (
    <li className={styles.rating} data-poor={(score !== null && score < POOR) || undefined}>
      <div>
        <h3>{capitalised(dimension)}</h3>
        <p className="quiet">{capitalised(about)}</p>
      </div>
      <p className={styles.score}>
        {trend && (
          <span className="tag" data-trend={trend}>
            <span aria-hidden="true">{ARROWS[trend]}</span> {trend}
          </span>
        )}{" "}
        {score === null ? (
          <span className="quiet">Too early to say</span>
        ) : (
          <span className={parts.figure}>{percent(score)}</span>
        )}
      </p>
      <div className={styles.bar}>{score !== null && <Meter value={score} />}</div>
      <p className={`quiet ${styles.count}`}>
        {count ? `${counted(count, "signal")}: ${good} good, ${bad} bad` : "No signals"}
      </p>
    </li>
  );
}
