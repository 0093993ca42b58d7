import type { ReactNode } from "react";
import { byDay, fullDay } from "@/lib/days";
import { Panel } from "./page";

type Props<Item> = {
  of: readonly Item[];
  day: (item: Item) => string;
  children: (ofDay: Item[]) => ReactNode;
};

/** A panel for each day, under its date. */
export function DayPanels<Item>({ of, day, children }: Props<Item>) {
  return byDay(of, day).map(([date, ofDay]) => (
    <Panel key={date} title={fullDay(date)}>
      {children(ofDay)}
    </Panel>
  ));
}
