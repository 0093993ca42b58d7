import { spelledOut } from "@/lib/words";
import { changesIn } from "./changes";
import styles from "./identity.module.css";

const SPOKEN = { added: "Added: ", removed: "Removed: " };

export function Diff({ diff }: { diff: string }) {
  return (
    <div className={styles.diff}>
      {changesIn(diff).map(({ number, kind, text }) => (
        <p key={number} data-kind={kind}>
          {(kind === "added" || kind === "removed") && (
            <span className="unseen">{SPOKEN[kind]}</span>
          )}
          <span dir="auto">{spelledOut(text)}</span>
        </p>
      ))}
    </div>
  );
}
