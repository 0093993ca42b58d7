import type { ReactNode } from "react";
import layout from "./layout.module.css";

export function Empty({ children }: { children: ReactNode }) {
  return <p className={layout.empty}>{children}</p>;
}
