import type { Size } from "@/lib/size";
import { HEIGHT, type Point, type Spot } from "./layout";

/** The point of the map at the middle of the screen, and the screen's pixels to one of its own. */
export type Camera = Point & { zoom: number };

const LEGIBLE = 0.8;
const MARGIN = 24;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** All of the map if its labels can then be read, and otherwise the part around `focus`. */
export function framing(spots: Spot[], size: Size, focus?: Point): Camera {
  const xs = spots.flatMap(({ x, width }) => [x - width / 2, x + width / 2]);
  const ys = spots.flatMap(({ y }) => [y - HEIGHT / 2, y + HEIGHT]);
  const span = (all: number[]) => Math.max(...all) - Math.min(...all) + MARGIN * 2;
  const zoom = clamp(Math.min(size.width / span(xs), size.height / span(ys)), LEGIBLE, 1.25);
  const middle = (all: number[], room: number, wanted = 0) => {
    const centre = (Math.max(...all) + Math.min(...all)) / 2;
    const slack = Math.max(span(all) - room / zoom, 0) / 2;
    return clamp(wanted, centre - slack, centre + slack);
  };
  return { x: middle(xs, size.width, focus?.x), y: middle(ys, size.height, focus?.y), zoom };
}

export function panned(camera: Camera, by: Point): Camera {
  return { ...camera, x: camera.x - by.x / camera.zoom, y: camera.y - by.y / camera.zoom };
}

/** What is at `about`, measured from the middle of the screen, stays there. */
export function zoomed(camera: Camera, factor: number, about: Point = { x: 0, y: 0 }): Camera {
  const zoom = clamp(camera.zoom * factor, 0.3, 3);
  const shift = 1 / camera.zoom - 1 / zoom;
  return { x: camera.x + about.x * shift, y: camera.y + about.y * shift, zoom };
}

export function isInView(camera: Camera, size: Size, { x, y }: Point): boolean {
  const fits = (distance: number, room: number) =>
    Math.abs(distance) * camera.zoom < room / 2 - MARGIN;
  return fits(x - camera.x, size.width) && fits(y - camera.y, size.height);
}
