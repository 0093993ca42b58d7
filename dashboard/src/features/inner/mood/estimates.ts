import type { Schemas } from "@/api/client";
import { percent, signed } from "../parts/figures";

export type Estimate = Schemas["Estimate"];

export const LEVELS = [
  { at: -1, label: "Low" },
  { at: 0, label: "Even" },
  { at: 1, label: "High" },
];
export const COLUMNS = ["Estimate", "Likely range", "Low", "Even", "High"];

const LIKELY = 0.6;

/** No more than the chances bear out. */
export function inWords({ low, even, high }: Estimate): string {
  if (high >= LIKELY) return "probably high";
  if (low >= LIKELY) return "probably low";
  return even >= LIKELY ? "probably even" : "hard to say";
}

const range = ({ lower, upper }: Estimate) => `${signed(lower)} to ${signed(upper)}`;

export const told = (one: Estimate) => `${inWords(one)} (${range(one)})`;

export function cells(one: Estimate): string[] {
  return [signed(one.mean), range(one), ...[one.low, one.even, one.high].map(percent)];
}
