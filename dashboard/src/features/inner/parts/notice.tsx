import type { ReactNode } from "react";
import layout from "@/components/layout.module.css";

export function Notice({ children }: { children: ReactNode }) {
  return <p className={layout.notice}>{children}</p>;
}

/** Says that a setting is off, and how to turn it on. */
export function Off({ setting, children }: { setting: string; children: string }) {
  return (
    <Notice>
      {children} To turn it on, set <code>{setting}=true</code> in <code>annie.env</code>, and
      restart her.
    </Notice>
  );
}
