import { Link } from "wouter";
import type { Schemas } from "@/api/client";
import { When } from "@/components/when";
import { capitalised } from "@/lib/words";
import { entityAddress } from "../parts/addresses";
import { KindMark } from "../parts/kinds";
import styles from "./entities.module.css";

export const OWNER = "owner";

/** The inside of a card, whether that is a link or a button. */
export function Card({ entity }: { entity: Schemas["Entity"] }) {
  return (
    <>
      <KindMark kind={entity.type} />
      <bdi>{entity.name}</bdi>
      <span className="quiet">
        {kindOf(entity)} · <When at={entity.last_mentioned} as="day" />
      </span>
    </>
  );
}

export function kindOf({ id, type }: Schemas["Entity"]): string {
  return id === OWNER ? "You" : capitalised(type);
}

export function EntityCards({ entities }: { entities: Schemas["Entity"][] }) {
  return (
    <ul className={styles.cards}>
      {entities.map((entity) => (
        <li key={entity.id}>
          <Link className={styles.card} href={entityAddress(entity.id)}>
            <Card entity={entity} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
