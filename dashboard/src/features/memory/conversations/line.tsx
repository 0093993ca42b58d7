import { useState } from "react";
import type { Schemas } from "@/api/client";
import { Opener } from "@/components/dialog";
import layout from "@/components/layout.module.css";
import { When } from "@/components/when";
import { dayOf } from "@/lib/days";
import { speakerOf } from "@/lib/words";
import { Forget } from "../forgetting/forget";
import styles from "./conversations.module.css";
import { Correction } from "./correction";

type Props = {
  line: Schemas["Segment"];
  conversation: Schemas["Conversation"];
  isMarked: boolean;
  hasSound: boolean;
  afterForgetting?: string;
};

export function Line({ line, conversation, isMarked, hasSound, afterForgetting }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  const isFirstDay = dayOf(line.said_at) === dayOf(conversation.started_at);
  return (
    <li
      className={styles.line}
      aria-current={isMarked || undefined}
      ref={isMarked ? reveal : undefined}
      tabIndex={isMarked ? -1 : undefined}
    >
      <p className={styles.who}>
        <bdi className={line.is_owner ? styles.owner : styles.other}>{speakerOf(line)}</bdi>
        <When at={line.said_at} as={isFirstDay ? "clock" : "minute"} />
        {line.scope === "family" && <span className="tag">Family can see</span>}
        {hasSound && <Sound id={line.id} />}
      </p>
      <button
        type="button"
        className={`${layout.plain} ${styles.more}`}
        aria-label="Correct or forget"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        •••
      </button>
      <p className={styles.words} dir="auto">
        {line.text}
      </p>
      {isOpen && (
        <div className={`row ${styles.actions}`}>
          <Opener label="Correct">
            {(close) => <Correction line={line} speakers={conversation.speakers} onClose={close} />}
          </Opener>
          <Forget
            label="Forget"
            title="Forget this line?"
            order={{ segments: [line.id] }}
            next={afterForgetting}
          />
        </div>
      )}
    </li>
  );
}

function reveal(line: HTMLElement | null) {
  line?.focus({ preventScroll: true });
  line?.scrollIntoView({ block: "center" });
}

function Sound({ id }: { id: string }) {
  const [state, setState] = useState<"silent" | "playing" | "failed">("silent");
  const isPlaying = state === "playing";
  return (
    <>
      <button
        type="button"
        className={layout.plain}
        onClick={() => setState(isPlaying ? "silent" : "playing")}
      >
        <span aria-hidden="true">{isPlaying ? "■" : "▸"}</span> {isPlaying ? "Stop" : "Play"}
      </button>
      {state === "failed" && <span role="alert">The sound is gone, or cannot be played here.</span>}
      {isPlaying && (
        // biome-ignore lint/a11y/useMediaCaption: the line beside it is its caption
        <audio
          src={`/voice/v1/recordings/${encodeURIComponent(id)}`}
          autoPlay
          onEnded={() => setState("silent")}
          onError={() => setState("failed")}
        />
      )}
    </>
  );
}
