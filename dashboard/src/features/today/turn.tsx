import type { Schemas } from "@/api/client";
import { Bubble, Folded, SILENCE, Words } from "@/components/bubble";
import { Sources } from "@/components/sources";
import { When } from "@/components/when";
import { kindName } from "@/lib/words";
import styles from "./chat.module.css";
import { inRows } from "./wording";

const CONFIDENCE = { sure: "She is sure", unsure: "She is not sure", unknown: "Not in her memory" };
const INNER = "Her own thinking, not a memory";
const CHANNELS: Record<string, string> = {
  telegram: "On Telegram",
  talk: "Aloud",
  pendant: "Through the pendant",
};

type Props = { turn: Schemas["ChatTurn"]; say?: (message: string) => void };

export function Turn({ turn, say }: Props) {
  const { text, kind, citations, cited, confidence, buttons } = turn;
  if (kind === "approval") {
    // While it is undecided, its card is at the end of the conversation.
    return (
      <Folded summary="She asked for your approval">
        <Words text={text} />
      </Folded>
    );
  }
  const isOwners = turn.role === "user";
  const notes = isOwners
    ? [CHANNELS[turn.channel ?? ""], turn.met_with_silence && SILENCE]
    : [kind && kindName(kind), confidence && CONFIDENCE[confidence], turn.is_inner && INNER];
  const foot = (
    <>
      <When at={turn.at} as="clock" />
      {notes.map((note) => note && ` · ${note}`)}
    </>
  );
  return (
    <Bubble from={isOwners ? "owner" : "annie"} foot={foot}>
      <Words text={text} citations={citations} isMarkdown={!!turn.backend} />
      <Pictures pictures={turn.pictures} />
      {cited.length > 0 && !citations.length && !turn.is_inner && (
        <Sources summary="What she heard" segments={cited} />
      )}
      {inRows(buttons).map((row) => (
        <div key={row[0]?.says} className={styles.buttons}>
          {row.map(({ label, says }) => (
            <button key={says} type="button" disabled={!say} onClick={() => say?.(says)}>
              {label}
            </button>
          ))}
        </div>
      ))}
    </Bubble>
  );
}

function Pictures({ pictures }: { pictures: Schemas["Picture"][] }) {
  return pictures.map(({ id, title, width, height }) => (
    <a key={id} href={`/v1/pictures/${id}`} target="_blank" rel="noreferrer">
      <img
        className={styles.picture}
        src={`/v1/pictures/${id}`}
        alt={title || "Her drawing"}
        width={width}
        height={height}
      />
    </a>
  ));
}
