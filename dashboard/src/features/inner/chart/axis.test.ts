import { expect, test } from "vitest";
import { DAY, HOUR } from "@/lib/days";
import { runs, thinned, timeTicks } from "./axis";

const wall = (timeZone: string) => (tick: { at: number }) =>
  new Date(tick.at).toLocaleTimeString("sv", { timeZone, timeStyle: "short" });

test("hours are round in a zone that is not a whole hour from UTC", () => {
  const from = Date.parse("2026-03-02T05:10+05:45");
  const ticks = timeTicks([from, from + DAY], "Asia/Kathmandu", 5);
  expect(ticks.map(wall("Asia/Kathmandu"))).toEqual(["06:00", "12:00", "18:00", "00:00"]);
});

test("days begin at midnight on both sides of a change of the clocks", () => {
  const from = Date.parse("2026-03-22T12:00Z");
  const ticks = timeTicks([from, from + 14 * DAY], "Europe/Lisbon", 7);
  expect(ticks.map(wall("Europe/Lisbon"))).toEqual(Array(7).fill("00:00"));
});

test("thinning keeps the latest", () => {
  expect(thinned([1, 2, 3, 4, 5, 6], 3)).toEqual([2, 4, 6]);
  expect(thinned([], 3)).toEqual([]);
});

test("no run crosses a gap", () => {
  const points = [0, 1, 2, 5, 9, 10].map((hours) => ({ time: hours * HOUR }));
  expect(runs(points, HOUR).map((run) => run.length)).toEqual([3, 1, 2]);
});
