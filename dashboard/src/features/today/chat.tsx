import { Fragment, useState } from "react";
import { Link } from "wouter";
import { api, type Schemas } from "@/api/client";
import { Bubble, Words } from "@/components/bubble";
import { Failure } from "@/components/loaded";
import { Log } from "@/components/log";
import { Near } from "@/components/near";
import { byOffset, distinct, More } from "@/components/paging";
import { PendingApprovals } from "@/features/jobs/approval-card";
import { CallLines } from "@/features/talk/call-lines";
import { CallProblem } from "@/features/talk/controls";
import { useTalk } from "@/features/talk/use-talk";
import { dayOf } from "@/lib/days";
import styles from "./chat.module.css";
import { Composer } from "./composer";
import { Turn } from "./turn";
import { useAsking } from "./use-asking";
import { asTapped } from "./wording";

const PAGE = 30;
const OPENERS = ["What did I talk about today?", "What do I owe?", "What’s on today?"];

/** The owner's one conversation, by whichever channel each turn came. */
export function Chat() {
  const history = api.useInfiniteQuery(
    "get",
    "/v1/turns",
    { params: { query: { limit: PAGE } } },
    byOffset(PAGE, (page: Schemas["ChatTurns"]) => page.turns.length === PAGE),
  );
  const turns = distinct(history.data?.pages.flatMap((page) => page.turns) ?? []).reverse();
  const last = turns.at(-1)?.id ?? 0;
  const { asking, error, send, stop } = useAsking();
  const say = (message: string) => send(message, last);

  // A call's words reach the history too. Until it ends, they are shown only as they come.
  const talk = useTalk();
  const isOnCall = talk.phase !== "off";
  const [before, setBefore] = useState(0);
  function tap() {
    if (!isOnCall) {
      setBefore(last);
      talk.clear();
    }
    talk.tap();
  }
  const until = isOnCall ? before : (asking?.after ?? last);
  const shown = turns.filter(({ id }) => id <= until);
  const isFree = !(isOnCall || asking);

  return (
    <section className={styles.chat} aria-label="Chat">
      <Log isLive={!isFree}>
        <More query={history}>Show earlier</More>
        {history.isSuccess && !turns.length && isFree && <Welcome say={say} />}
        {shown.map((turn, index) => (
          <Fragment key={turn.id}>
            {dayOf(turn.at) !== dayOf(shown[index - 1]?.at ?? "") && (
              <p className={styles.day}>
                <Near at={turn.at} as="day" />
              </p>
            )}
            <Turn
              turn={turn.role === "user" ? { ...turn, text: asTapped(turn.text, turns) } : turn}
              say={isFree ? say : undefined}
            />
          </Fragment>
        ))}
        {asking && <Exchange message={asTapped(asking.message, turns)} draft={asking.draft} />}
        {isOnCall ? (
          <CallLines lines={talk.lines} onDecided={talk.hush} />
        ) : (
          <div className={styles.approvals}>
            <PendingApprovals />
          </div>
        )}
      </Log>
      <footer className={styles.foot}>
        <Failure error={error ?? history.error} />
        <CallProblem problem={talk.problem} />
        <Composer talk={{ ...talk, tap }} say={say} stop={asking && stop} />
      </footer>
    </section>
  );
}

function Exchange({ message, draft }: { message: string; draft: string }) {
  return (
    <>
      <Bubble from="owner">
        <Words text={message} />
      </Bubble>
      <div aria-busy="true">
        <Bubble from="annie">
          {draft ? <Words text={draft} isMarkdown /> : <p className={styles.thinking}>Thinking…</p>}
        </Bubble>
      </div>
    </>
  );
}

function Welcome({ say }: { say: (message: string) => void }) {
  return (
    <div className={styles.welcome}>
      <p>Ask about anything she has heard, or tell her something to remember.</p>
      <div className="row">
        {OPENERS.map((opener) => (
          <button key={opener} type="button" onClick={() => say(opener)}>
            {opener}
          </button>
        ))}
      </div>
      <Link href="/talk">Talk with her instead</Link>
    </div>
  );
}
