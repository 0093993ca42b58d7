import { api, type Schemas } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Panel } from "@/components/page";
import { Pager } from "@/components/pager";
import { dayOf, fullDay } from "@/lib/days";
import { useFragment } from "@/lib/fragment";
import { Forget } from "../forgetting/forget";
import { conversationAddress } from "../parts/addresses";
import { Remembered } from "../parts/remembered";
import styles from "./conversations.module.css";
import { Line } from "./line";
import { summaryOf, titleOf } from "./naming";

const SIZE = 60;
const LIST = "/memory/conversations";

export function Transcript(at: { conversation?: string; segment?: string }) {
  const { offset } = useFragment();
  const page = api.useQuery("get", "/context/v1/transcript", {
    params: { query: { ...at, offset, limit: SIZE } },
  });
  return (
    <div className={layout.narrow}>
      <Remembered query={page}>{(loaded) => <Lines {...loaded} marked={at.segment} />}</Remembered>
    </div>
  );
}

function Lines(props: Schemas["TranscriptPage"] & { marked?: string }) {
  const { conversation, offset, segments, marked } = props;
  const total = conversation.segments;
  const sounds = useKeptSounds(segments);
  const source = segments[0]?.source ?? "";
  const file = /^import:\w+:(.+)/.exec(source)?.[1];
  const pager = <Pager offset={offset} size={SIZE} total={total} back="Earlier" on="Later" />;
  const afterForgetting =
    total > 1
      ? `${conversationAddress(conversation.id)}#offset=${Math.min(offset, total - 2)}`
      : LIST;
  return (
    <Panel title={titleOf(conversation)}>
      <p className="quiet">
        {fullDay(dayOf(conversation.started_at))} · {summaryOf(conversation)}
        {file && ` · imported from ${file}`}
      </p>
      {pager}
      <ol className={styles.lines} aria-label="Transcript">
        {segments.map((line) => (
          <Line
            key={line.id}
            line={line}
            conversation={conversation}
            isMarked={line.id === marked}
            hasSound={sounds.has(line.id)}
            afterForgetting={
              line.id === marked || segments.length === 1 ? afterForgetting : undefined
            }
          />
        ))}
      </ol>
      {pager}
      <div className={styles.end}>
        <Forget
          label="Forget this conversation"
          title="Forget this conversation?"
          order={{ conversation: conversation.id }}
          next={LIST}
        />
        {file && (
          <Forget
            label="Forget the whole import"
            title={`Forget all that came from ${file}?`}
            order={{ source }}
            next={LIST}
          />
        )}
      </div>
    </Panel>
  );
}

/** With voice stopped, there is simply nothing to play. */
function useKeptSounds(lines: Schemas["Segment"][]): Set<string> {
  const [first, last] = [lines[0], lines.at(-1)];
  const until = last && new Date(Date.parse(last.said_at) + 1000).toISOString();
  const { data } = api.useQuery(
    "get",
    "/voice/v1/recordings",
    { params: { query: { since: first?.said_at, until, limit: 1000 } } },
    { enabled: lines.length > 0, refetchInterval: false },
  );
  return new Set(data?.recordings.map((one) => one.segment));
}
