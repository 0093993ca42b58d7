import { Link } from "wouter";
import { usePathname } from "wouter/use-browser-location";
import styles from "./tabs.module.css";

/** `parts` are the second parts of the paths that belong to it. */
type Tab = { path: string; name: string; parts: string[] };

/** The views of one section. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }) {
  const part = usePathname().split("/")[2] ?? "";
  return (
    <nav className={styles.tabs} aria-label={label}>
      {tabs.map(({ path, name, parts }) => (
        <Link key={path} href={path} aria-current={parts.includes(part) ? "page" : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}
