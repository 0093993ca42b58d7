import { Suspense, useRef } from "react";
import { Link, useLocation } from "wouter";
import { Connection } from "@/features/events/connection";
import { PresenceLink } from "@/features/presence/presence";
import { Boundary } from "./boundary";
import { Pages } from "./pages";
import { useTopOfNewViews } from "./scrolling";
import styles from "./shell.module.css";

const SECTIONS = [
  { path: "/", name: "Reef", icon: "M3 12c4-6 10-6 14 0-4 6-10 6-14 0Zm14 0 4-4v8ZM8 11.5h.01" },
  { path: "/today", name: "Today", icon: "M5 5h14v10h-8l-4 4v-4H5Z" },
  {
    path: "/memory",
    name: "Memory",
    icon: "M12 7C10 5 7 5 4 5v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13",
  },
  {
    path: "/inner",
    name: "Inner life",
    icon: "M5 12a7 7 0 0 1 14 0ZM8.5 12c1.5 3-1.5 4 0 7M12 12c1.5 3-1.5 5 0 8.5M15.5 12c1.5 3-1.5 4 0 7",
  },
  {
    path: "/jobs",
    name: "Jobs",
    icon: "m4 7 1.5 1.5L8 5.5M11 7h9M11 12h9M11 17h9M6 12h.01M6 17h.01",
  },
  { path: "/time", name: "Time", icon: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5m0-4v4h4M12 8v4l3 2" },
  { path: "/status", name: "Status", icon: "M3 12h4l2.5-6 5 12 2.5-6h4" },
];
const PARENTS: Record<string, string> = { "/creatures": "/", "/talk": "/today" };

export function Shell() {
  const [location] = useLocation();
  const main = useRef<HTMLElement>(null);
  const section = `/${location.split("/")[1]}`;
  const tab = PARENTS[section] ?? section;
  useTopOfNewViews();
  return (
    <div className={styles.shell}>
      {/* Not a link to #main, since pages keep their state in the fragment. */}
      <button type="button" className={styles.skip} onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <header className={styles.bar}>
        <div className={styles.her}>
          <span className={styles.name}>Annie</span>
          <PresenceLink />
        </div>
        <nav className={styles.sections} aria-label="Sections">
          {SECTIONS.map(({ path, name, icon }) => (
            <Link key={path} href={path} aria-current={path === tab ? "page" : undefined}>
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d={icon} />
              </svg>
              {name}
            </Link>
          ))}
        </nav>
        <Connection />
      </header>
      <main ref={main} className={styles.main} tabIndex={-1}>
        <Boundary key={section}>
          <Suspense>
            <Pages />
          </Suspense>
        </Boundary>
      </main>
    </div>
  );
}
