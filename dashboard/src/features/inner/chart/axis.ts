/** Where a chart's labels and marks go. */

import { HOUR } from "@/lib/days";

export type Tick = { at: number; label: string };
export type Span = readonly [from: number, to: number];

const QUARTER = HOUR / 4; // Every zone's hours begin on one.
const HOURS_APART = [1, 3, 6, 12];

export function scale([from, to]: Span, [start, end]: Span): (value: number) => number {
  return (value) => start + ((value - from) / (to - from || 1)) * (end - start);
}

/** At most `most` round hours, or midnights, of the owner's clock. */
export function timeTicks([from, to]: Span, timeZone: string, most: number): Tick[] {
  const wall = new Intl.DateTimeFormat("sv", { timeZone, timeStyle: "short" });
  const hour = new Intl.DateTimeFormat(undefined, { timeZone, timeStyle: "short" });
  const day = new Intl.DateTimeFormat(undefined, { timeZone, day: "numeric", month: "short" });
  const apart = HOURS_APART.find((hours) => (to - from) / (hours * HOUR) < most) ?? 24;
  const ticks: Tick[] = [];
  for (let at = Math.ceil(from / QUARTER) * QUARTER; at <= to; at += QUARTER) {
    const [hours = 0, minutes] = wall.format(at).split(":").map(Number);
    if (minutes !== 0) continue;
    if (hours % apart === 0) ticks.push({ at, label: (hours ? hour : day).format(at) });
    at += HOUR - QUARTER;
  }
  return thinned(ticks, most);
}

/** The last is always kept. */
export function thinned<Item>(items: readonly Item[], most: number): Item[] {
  const step = Math.ceil(items.length / Math.max(most, 1));
  return items.filter((_, index) => (items.length - 1 - index) % step === 0);
}

/** Points in order, cut wherever more than `gap` lies between two: no line crosses the unknown. */
export function runs<Point extends { time: number }>(points: readonly Point[], gap: number) {
  const found: Point[][] = [];
  for (const point of points) {
    const run = found.at(-1);
    if (run && point.time - (run.at(-1) as Point).time <= gap) run.push(point);
    else found.push([point]);
  }
  return found as [Point, ...Point[]][];
}

/** A lone point is a dot, given round caps. */
export function path(points: readonly (readonly [x: number, y: number])[]): string {
  return `M${points.map((point) => point.map((part) => part.toFixed(1))).join("L")}h0`;
}
