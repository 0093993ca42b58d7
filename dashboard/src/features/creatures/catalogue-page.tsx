import { useState } from "react";
import { Link } from "wouter";
import { Loaded } from "@/components/loaded";
import { Page, Panel } from "@/components/page";
import { useCreatures } from "@/features/events/feed";
import { plain } from "@/lib/words";
import styles from "./catalogue.module.css";
import { Creature } from "./creature";
import { STATES } from "./states";
import { type Card, ZONES } from "./zones";

export default function CataloguePage() {
  const registry = useCreatures().query;
  return (
    <Page title="Creatures" aside={<Link href="/">Back to the reef</Link>}>
      <p className="quiet">
        Each stands for one of Annie’s processes, and moves only when that process does something.
        Point at one here to see how.
      </p>
      <Loaded query={registry}>
        {({ creatures }) =>
          ZONES.map(({ zone, name, role }) => (
            <Panel key={zone} title={name} aside={<span className="quiet">{role}</span>}>
              <ul className={styles.entries}>
                {creatures
                  .filter((card) => card.zone === zone)
                  .map((card) => (
                    <Entry key={card.id} card={card} />
                  ))}
              </ul>
            </Panel>
          ))
        }
      </Loaded>
    </Page>
  );
}

/** The browser looked for the address's fragment before the list was there. */
function showIfLinked(entry: HTMLElement | null): void {
  if (!entry || location.hash !== `#${entry.id}`) return;
  entry.scrollIntoView();
  entry.querySelector("a")?.focus();
}

function Entry({ card }: { card: Card }) {
  const [isMoving, setMoving] = useState(false);
  return (
    <li
      id={card.id}
      ref={showIfLinked}
      className={styles.entry}
      onPointerEnter={() => setMoving(true)}
      onPointerLeave={({ pointerType }) => setMoving(pointerType === "touch")}
      onPointerCancel={() => setMoving(false)}
      onFocus={() => setMoving(true)}
      onBlur={() => setMoving(false)}
    >
      <h3>
        <Link href={`/?creature=${card.id}`}>{plain(card.id)}</Link>
      </h3>
      <p className="quiet">{card.process}</p>
      <div className={styles.states}>
        {STATES.map((state) => (
          <figure key={state}>
            <Creature id={card.id} state={state} isStill={!isMoving} />
            <figcaption>{state}</figcaption>
          </figure>
        ))}
      </div>
    </li>
  );
}
