import { type KeyboardEvent, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useReducedMotion } from "@/features/creatures/motion";
import type { CreatureState } from "@/features/creatures/states";
import { type Card, ZONES } from "@/features/creatures/zones";
import { useSize } from "@/lib/size";
import { neighbour, WAYS } from "./geometry";
import { type Layout, layOut } from "./layout";
import { type Light, Lights, Trails } from "./lights";
import styles from "./scene.module.css";
import { Swimmer } from "./swimmer";

/** With more than this awake, each only takes its pose: all moving at once would cost frames. */
const MOST_MOVING = 12;

type Props = {
  creatures: Card[];
  states: ReadonlyMap<string, CreatureState>;
  lights: readonly Light[];
  selected: string | null;
  onSelect: (id: string) => void;
  dimmed?: ReadonlySet<string>;
  isStill?: boolean;
};

/** It fills a parent that has a height, and grows taller only where it could not fit (a phone). */
export function Scene(props: Props) {
  const [size, measured] = useSize();
  const { creatures } = props;
  // The least height depends on the width alone, so that the tank can shrink after it has grown.
  const [layout, tightest] = useMemo(
    () => (size ? [size.height, 0].map((height) => layOut(creatures, size.width, height)) : []),
    [creatures, size],
  );
  return (
    <div className={styles.scene} style={{ minHeight: tightest?.height }} ref={measured}>
      {layout && <Tank {...props} layout={layout} />}
    </div>
  );
}

function Tank({
  creatures,
  states,
  lights,
  selected,
  dimmed,
  layout,
  ...rest
}: Props & { layout: Layout }) {
  const isStill = useReducedMotion() || Boolean(rest.isStill);
  const [focused, setFocused] = useState<string>();
  const tabStop = [focused, selected, creatures[0]?.id].find((id) => id && layout.spots.has(id));

  // A new callback from the page must not render all the creatures again.
  const onSelect = useRef(rest.onSelect);
  useEffect(() => {
    onSelect.current = rest.onSelect;
  });
  const select = useCallback((id: string) => onSelect.current(id), []);

  function steer({ key, currentTarget, nativeEvent: event }: KeyboardEvent) {
    if (!tabStop || event.altKey || event.ctrlKey || event.metaKey) return;
    const way = WAYS[key];
    const end = { Home: creatures[0], End: creatures.at(-1) }[key];
    const next = way ? neighbour(layout.spots, tabStop, way) : end?.id;
    if (!next) return;
    event.preventDefault();
    currentTarget.querySelector<HTMLElement>(`[data-creature="${next}"]`)?.focus();
  }

  const Ways = isStill ? Trails : Lights;
  return (
    <div
      className={styles.tank}
      data-named={layout.hasNames || undefined}
      role="toolbar"
      aria-label="Creatures. Move between them with the arrow keys."
      onKeyDown={steer}
      onFocus={({ target }) => setFocused(target.dataset.creature)}
    >
      <div className={styles.water} aria-hidden="true">
        {ZONES.map(({ zone, name }) => (
          <div key={zone} className={styles.pool} style={layout.zones.get(zone)} data-zone={zone}>
            {name}
          </div>
        ))}
      </div>
      {ZONES.map(({ zone, name }) => (
        <fieldset key={zone} className={styles.zone} aria-label={name}>
          {creatures
            .filter((card) => card.zone === zone)
            .map((card) => (
              <Swimmer
                key={card.id}
                card={card}
                state={states.get(card.id) ?? "idle"}
                layout={layout}
                isSelected={card.id === selected}
                isDimmed={dimmed?.has(card.id) ?? false}
                isStill={isStill || states.size > MOST_MOVING}
                isTabStop={card.id === tabStop}
                onSelect={select}
              />
            ))}
        </fieldset>
      ))}
      <Ways lights={lights} spots={layout.spots} />
    </div>
  );
}
