import styles from "./connection.module.css";
import { useFeed } from "./feed";

export function Connection() {
  const isOffline = useFeed();
  return (
    <p className={styles.connection} role="status" aria-label="Connection">
      {isOffline && <span className="tag">Offline. Reconnecting…</span>}
    </p>
  );
}
