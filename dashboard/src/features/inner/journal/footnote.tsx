import parts from "../parts/parts.module.css";
import styles from "./journal.module.css";
import { type Entry, NO_FOOTNOTE, REASONS } from "./words";

export function Footnote({ entry: { footnote, footnote_state, revised } }: { entry: Entry }) {
  if (!footnote) return <p className="quiet">{NO_FOOTNOTE[footnote_state]}</p>;
  // Its fixed opening ends at the first colon.
  const cut = footnote.indexOf(":") + 1;
  return (
    <div className={styles.footnote}>
      <svg viewBox="0 0 24 24" role="img" aria-label="Locked footnote">
        <title>Locked: it is never rewritten</title>
        <path d="M6 11h12v9H6Zm2.5 0V8a3.5 3.5 0 0 1 7 0v3" />
      </svg>
      <p className="quiet">{footnote.slice(0, cut)}</p>
      <p className={parts.hers} dir="auto">
        {footnote.slice(cut).trim()}
      </p>
      {revised && <p className="quiet">The transcript has changed since she wrote this.</p>}
    </div>
  );
}

export function Reasons({ entry: { reasons } }: { entry: Entry }) {
  return (
    <ul className={`row ${styles.reasons}`} aria-label="Why she chose it">
      {reasons.map((reason) => (
        <li key={reason} className="tag">
          {REASONS[reason]}
        </li>
      ))}
    </ul>
  );
}
