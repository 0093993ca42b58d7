import { useState } from "react";
import { Folded } from "@/components/bubble";
import styles from "./chart.module.css";

type Row = readonly [key: string, ...cells: string[]];
type Props = { label: string; columns: readonly string[]; rows: () => Row[] };

/** A chart's figures, made when they are asked for. A row's first cell names it. */
export function AsTable({ label, columns, rows }: Props) {
  const [isWanted, setWanted] = useState(false);
  return (
    <Folded summary="As a table" onOpen={() => setWanted(true)}>
      {isWanted && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <section className={styles.table} tabIndex={0} aria-label={label}>
          <table>
            <thead>
              <tr>
                {columns.map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows().map(([key, name, ...cells]) => (
                <tr key={key}>
                  <th scope="row">{name}</th>
                  {cells.map((cell, index) => (
                    <td key={columns[index + 1]}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </Folded>
  );
}
