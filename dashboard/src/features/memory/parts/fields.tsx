import type { ComponentProps, ReactNode } from "react";
import styles from "./parts.module.css";

export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label className={styles.field}>
      <span className="quiet">{label}</span>
      {children}
    </label>
  );
}

export function Tick({ children, ...input }: ComponentProps<"input">) {
  return (
    <label className={styles.tick}>
      <input type="checkbox" {...input} />
      <span dir="auto">{children}</span>
    </label>
  );
}

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? "").trim();
