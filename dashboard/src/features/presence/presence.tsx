import { Link } from "wouter";
import { useRefreshOn } from "@/features/events/feed";
import styles from "./presence.module.css";
import { type Presence, usePresence } from "./use-presence";

/** Beside her name, on every page. */
export function PresenceLink() {
  useRefreshOn(["phoenix"]);
  const presence = usePresence();
  if (!presence) return null;
  return (
    <Link
      className={styles.presence}
      href={presence === "awake" ? "/inner" : "/inner/journal"}
      aria-label={`She is ${presence}`}
    >
      <Glow presence={presence} />
      <span className={styles.word}>{presence}</span>
    </Link>
  );
}

/** A crescent, a sun half risen, or a whole one: the shape tells as much as the colour. */
export function Glow({ presence }: { presence: Presence }) {
  return <span className={styles.glow} data-presence={presence} aria-hidden="true" />;
}
