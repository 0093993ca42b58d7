import { type CSSProperties, memo } from "react";
import { Creature } from "@/features/creatures/creature";
import type { CreatureState } from "@/features/creatures/states";
import type { Card } from "@/features/creatures/zones";
import { plain } from "@/lib/words";
import type { Layout } from "./layout";
import styles from "./scene.module.css";

type Props = {
  card: Card;
  state: CreatureState;
  layout: Layout;
  isSelected: boolean;
  isDimmed: boolean;
  isStill: boolean;
  isTabStop: boolean;
  onSelect: (id: string) => void;
};

/** One creature in its place. It renders again only when it changes itself. */
export const Swimmer = memo(function Swimmer({ card, state, layout, onSelect, ...flags }: Props) {
  const { id } = card;
  const { size, box, spots } = layout;
  const { x = 0, y = 0 } = spots.get(id) ?? {};
  const place = {
    ...box,
    left: Math.round(x - box.width / 2),
    top: Math.round(y - size / 2),
    "--size": `${size}px`,
  };
  return (
    <button
      type="button"
      className={styles.swimmer}
      style={place as CSSProperties}
      data-creature={id}
      data-state={state}
      data-dimmed={flags.isDimmed || undefined}
      title={card.process}
      aria-label={`${plain(id)}, ${state}`}
      aria-pressed={flags.isSelected}
      tabIndex={flags.isTabStop ? 0 : -1}
      onClick={() => onSelect(id)}
    >
      <span className={styles.portrait}>
        <Creature id={id} state={state} isStill={flags.isStill} />
      </span>
      <span className={styles.name}>{plain(id)}</span>
    </button>
  );
});
