import type { ReactNode } from "react";
import { type Citation, weave } from "@/lib/citations";
import styles from "./bubble.module.css";
import { Marked } from "./marked";
import { Cited } from "./quote";

const MOST_UNFOLDED = 3;

/** The foot of the owner's last words, so that no reply does not look like a fault. */
export const SILENCE = "She heard you, and left it there";

type Props = { from: "owner" | "annie"; foot?: ReactNode; children: ReactNode };

/** One turn of a conversation. */
export function Bubble({ from, foot, children }: Props) {
  return (
    <div className={styles.turn} data-from={from}>
      <span className="unseen">{from === "owner" ? "You:" : "Annie:"}</span>
      <div className={styles.bubble}>{children}</div>
      {foot && <p className={styles.foot}>{foot}</p>}
    </div>
  );
}

type WordsProps = { text: string; citations?: readonly Citation[]; isMarkdown?: boolean };

export function Words({ text, citations = [], isMarkdown = false }: WordsProps) {
  const { parts, unquoted } = weave(text, citations);
  const isQuoted = parts.some((part) => typeof part !== "string");
  const quotes = unquoted.map((one) => <Cited key={one.id + one.quote} {...one} />);
  return (
    <>
      {parts.map((part, index) => {
        const key = `part ${index}`;
        if (typeof part !== "string") return <Cited key={key} {...part} />;
        return (
          <p key={key} className={styles.words} dir="auto">
            {isMarkdown ? <Marked text={part} /> : part}
          </p>
        );
      })}
      {quotes.length > (isQuoted ? 0 : MOST_UNFOLDED) ? (
        <Folded summary={isQuoted ? "More that she heard" : "What she heard"}>{quotes}</Folded>
      ) : (
        quotes
      )}
    </>
  );
}

type FoldedProps = { summary: string; onOpen?: () => void; children: ReactNode };

export function Folded({ summary, onOpen, children }: FoldedProps) {
  return (
    <details className={styles.folded} onToggle={onOpen}>
      <summary className="quiet">{summary}</summary>
      <div>{children}</div>
    </details>
  );
}
