import { useEffect, useEffectEvent, useRef, useState } from "react";
import { Link } from "wouter";
import type { Schemas } from "@/api/client";
import { useSize } from "@/lib/size";
import { Shape } from "../parts/kinds";
import { type Camera, framing, isInView, zoomed } from "./camera";
import { followGestures, type Steer } from "./gestures";
import styles from "./graph.module.css";
import { layOut, type Spot } from "./layout";

type Props = { map: Schemas["EntityMap"]; addressOf: (id: string) => string };

export function Drawing({ map, addressOf }: Props) {
  const surface = useRef<SVGSVGElement>(null);
  const [size = { width: 0, height: 0 }, measured] = useSize();
  const [steered, setSteered] = useState<Camera>();
  const [laid, setLaid] = useState<{ shape: string; spots: Spot[] }>();
  const focus = map.around.at(-1);

  // Speech changes the counts all day. Only a change of who is shown may move anything.
  const shape = JSON.stringify([focus, map.entities.map(({ id, name }) => id + name).sort()]);
  if (laid?.shape !== shape) {
    setLaid({ shape, spots: layOut(map.entities, map.ties, laid?.spots) });
    setSteered(undefined);
  }
  const spots = new Map(laid?.spots.map((spot) => [spot.id, spot]));
  const framed = framing([...spots.values()], size, spots.get(focus ?? ""));
  const camera = steered ?? framed;
  const steer: Steer = (move) => setSteered((current) => move(current ?? framed));
  const onGesture = useEffectEvent(steer);

  useEffect(() => followGestures(surface.current as SVGSVGElement, (move) => onGesture(move)), []);

  const near = new Set(map.ties.flatMap(({ ends }) => (focus && ends.includes(focus) ? ends : [])));
  const middle = `translate(${size.width / 2}px, ${size.height / 2}px)`;
  const transform = `${middle} scale(${camera.zoom}) translate(${-camera.x}px, ${-camera.y}px)`;
  return (
    <div className={styles.drawing} ref={measured}>
      <svg ref={surface} aria-label="Graph. Arrow keys move it; plus and minus zoom.">
        {size.width > 0 && (
          <g className={steered ? undefined : styles.gliding} style={{ transform }}>
            <g key={shape} className={styles.ties}>
              {map.ties.map(({ ends, facts }) => {
                const [a, b] = ends.map((end) => spots.get(end));
                return (
                  <line
                    key={ends.join()}
                    {...{ x1: a?.x, y1: a?.y, x2: b?.x, y2: b?.y }}
                    data-known={facts.length > 0}
                    data-near={ends.some((end) => end === focus)}
                  />
                );
              })}
            </g>
            {map.entities
              .toSorted((a, b) => a.id.localeCompare(b.id))
              .map(({ id, name, type }) => {
                const spot = spots.get(id);
                if (!spot) return null;
                const bringIntoView = () =>
                  isInView(camera, size, spot) || setSteered({ ...spot, zoom: camera.zoom });
                return (
                  <Link
                    key={id}
                    href={addressOf(id)}
                    className={styles.node}
                    style={{ transform: `translate(${spot.x}px, ${spot.y}px)` }}
                    aria-label={`${name}, ${type}: ${id === focus ? "open its page" : "explore"}`}
                    aria-current={id === focus || undefined}
                    data-near={near.has(id) || id === focus}
                    data-explored={map.around.includes(id)}
                    onFocus={(event) => event.target.matches(":focus-visible") && bringIntoView()}
                  >
                    <circle r={19} />
                    <Shape kind={type} />
                    <text y={map.around.includes(id) ? 34 : 27}>{spot.label}</text>
                  </Link>
                );
              })}
          </g>
        )}
      </svg>
      <div className={styles.zoom}>
        <button type="button" aria-label="Zoom in" onClick={() => steer((at) => zoomed(at, 1.25))}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => steer((at) => zoomed(at, 0.8))}>
          −
        </button>
        <button type="button" onClick={() => setSteered(undefined)}>
          Fit
        </button>
      </div>
    </div>
  );
}
