/** Calendar days, written as 2026-03-02. They belong to no zone. */

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const SHORT = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});

export function dayIn(timeZone: string, at: number): string {
  return new Date(at).toLocaleDateString("sv", { timeZone });
}

export function daysAfter(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);
}

export function shortDay(day: string): string {
  return SHORT.format(Date.parse(day));
}

/** "today" and its neighbours, or undefined for any other day. */
export function nameOf(day: string, today: string): string | undefined {
  return ["yesterday", "today", "tomorrow"].find((_, index) => daysAfter(today, index - 1) === day);
}

export function fullDay(day: string): string {
  return new Date(day).toLocaleDateString(undefined, { dateStyle: "full", timeZone: "UTC" });
}

/** Annie gives times with the owner's offset, so this is the owner's day. */
export const dayOf = (at: string) => at.slice(0, 10);

/** For a day from an address. What is no day is passed on, for the server to say so. */
export function dayAfter(day: string | undefined): string | undefined {
  return day && Date.parse(day) ? daysAfter(day, 1) : day;
}

/** Each day with its items, in the order that the days first appear. */
export function byDay<Item>(items: readonly Item[], day: (item: Item) => string) {
  const days = [...new Set(items.map(day))];
  return days.map((one) => [one, items.filter((item) => day(item) === one)] as const);
}
