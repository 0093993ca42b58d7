import type { ReactNode } from "react";
import { Dialog, Opener } from "./dialog";
import layout from "./layout.module.css";

type Props = {
  label: string;
  /** For a screen reader, where the label is one of many alike. */
  name?: string;
  title: string;
  /** What the dialog's buttons say. The first is the label, unless it is given. */
  verb?: string;
  back?: string;
  isDangerous?: boolean;
  className?: string;
  act: () => Promise<unknown>;
  children: ReactNode;
};

/** A button that asks before it acts. It is a quiet one, unless it is given a class. */
export function Confirm({ label, name, className = layout.plain, ...dialog }: Props) {
  return (
    <Opener label={label} name={name} className={className}>
      {(close) => <Dialog verb={label} isDangerous {...dialog} onClose={close} />}
    </Opener>
  );
}
