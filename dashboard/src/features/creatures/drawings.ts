/**
 * Each file in drawings/ is a plain SVG on a 100 by 100 grid, named for its creature. The root's
 * `color` is the accent, and one top-level group with `data-moves` (flap, sway or spin) moves about
 * its `data-pivot` while the creature works.
 */
const SOURCES = import.meta.glob<string>("./drawings/*.svg", {
  query: "?raw",
  import: "default",
  eager: true,
});

type Drawing = { accent: string; layers: Element[] };

const parsed = new Map<string, Drawing>();

/** Fresh elements that make the drawing, from back to front. */
export function layersOf(id: string): Node[] {
  return drawingOf(id)?.layers.map((layer) => layer.cloneNode(true)) ?? [];
}

function drawingOf(id: string): Drawing | undefined {
  const source = SOURCES[`./drawings/${id}.svg`];
  if (source && !parsed.has(id)) parsed.set(id, parse(source));
  return parsed.get(id);
}

export function accentOf(id: string): string {
  return drawingOf(id)?.accent ?? "var(--quiet)";
}

/** The moving part becomes an HTML layer, since a browser repaints an SVG that moves inside. */
function parse(source: string): Drawing {
  const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  root.querySelector("title")?.remove();
  const layers: HTMLElement[] = [];
  for (const shape of [...root.children]) {
    const { moves, pivot = "" } = (shape as SVGElement).dataset;
    let layer = layers.at(-1);
    if (!layer || layer.dataset.moves !== moves) {
      layer = document.createElement("span");
      layer.append(root.cloneNode());
      if (moves) layer.dataset.moves = moves;
      layer.style.transformOrigin = pivot;
      layers.push(layer);
    }
    layer.firstElementChild?.append(shape);
  }
  return { accent: root.getAttribute("color") ?? "", layers };
}
