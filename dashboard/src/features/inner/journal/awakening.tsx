import { useEffect, useRef } from "react";
import { Link } from "wouter";
import { api } from "@/api/client";
import { Failure } from "@/components/loaded";
import { Near } from "@/components/near";
import { Glow } from "@/features/presence/presence";
import { counted } from "@/lib/words";
import parts from "../parts/parts.module.css";
import styles from "./awakening.module.css";
import { useVoice } from "./use-voice";
import { useWaking } from "./use-waking";
import { byPage, type Musing, type Wakefulness } from "./waking";
import { pageAddress } from "./words";

const HEADLINES = { asleep: "She is asleep", waking: "She is waking", awake: "She is awake" };

export function Awakening() {
  const { state, musings } = useWaking();
  const voice = useVoice(musings);
  const skip = api.useMutation("post", "/v1/awakening/skip");
  const wake = api.useMutation("post", "/v1/routines/{name}/run");
  // A quick model has finished thinking long before she has finished speaking.
  const presence = voice.saying ? "waking" : (state?.presence ?? "asleep");
  const isAwake = presence === "awake";
  return (
    <section className={styles.awakening} data-presence={presence} aria-label="Awakening">
      <header>
        <Glow presence={presence} />
        <div role="status">
          <h2>{state ? HEADLINES[presence] : "Looking in on her…"}</h2>
          <p className="quiet">{state && <Progress {...state} />}</p>
        </div>
        <div className="row">
          {(!isAwake || musings.some(({ speech }) => speech)) && (
            <button type="button" aria-pressed={voice.isListening} onClick={voice.toggle}>
              Listen
            </button>
          )}
          {presence === "waking" && (
            <button type="button" disabled={skip.isPending} onClick={() => skip.mutate({})}>
              Skip
            </button>
          )}
          {state && presence === "asleep" && (
            <button
              type="button"
              disabled={wake.isPending}
              onClick={() => wake.mutate({ params: { path: { name: "awakening" } }, body: {} })}
            >
              Wake her now
            </button>
          )}
        </div>
      </header>
      <Failure error={skip.error ?? wake.error} />
      {voice.hasFailed && (
        <p className="failure" role="alert">
          Her voice cannot be played here just now. The words still come.
        </p>
      )}
      {musings.length > 0 && (
        <Musings musings={musings} saying={voice.saying} isLive={presence === "waking"} />
      )}
    </section>
  );
}

function Progress({ presence, ending, ended_at, pages = 0, pages_read = 0 }: Wakefulness) {
  if (presence === "asleep") return "In the morning she wakes by reading yesterday’s pages.";
  if (presence === "waking" && !pages) return "Opening her journal.";
  if (presence === "waking") return `Reading page ${Math.min(pages_read + 1, pages)} of ${pages}.`;
  if (!ending || !ended_at) return "She will read today’s pages tomorrow morning.";
  const read = `${pages_read} of ${counted(pages, "page")}`;
  const how = {
    finished: `after reading ${counted(pages, "page")}`,
    skipped: "when you skipped the reading",
    out_of_time: `when her ten minutes were up, having read ${read}`,
    no_pages: "with no pages to read",
    no_model: "with no language model to think with",
    model_failed: `having read ${read} before the model failed`,
  }[ending];
  return (
    <>
      She woke <Near at={ended_at} />, {how}.
    </>
  );
}

type MusingsProps = { musings: readonly Musing[]; saying?: string; isLive: boolean };

function Musings({ musings, saying, isLive }: MusingsProps) {
  const log = useRef<HTMLDivElement>(null);
  const current = isLive ? (saying ?? musings.at(-1)?.id) : undefined;
  useEffect(() => {
    const line = log.current?.querySelector<HTMLElement>("[data-current]");
    const isBeingRead = log.current?.matches(":hover, :focus-within");
    if (current && line && !isBeingRead) log.current?.scrollTo({ top: line.offsetTop - 160 });
  }, [current]);
  const sentence = ({ id, kind, text }: Musing) => (
    <span key={id} data-kind={kind} data-current={id === current || undefined}>
      {text}{" "}
    </span>
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div ref={log} className={styles.musings} role="log" aria-label="Her thinking" tabIndex={0}>
        {byPage(musings).map((about) => (
          <div key={about[0].page}>
            {about
              .filter(({ kind }) => kind === "heading")
              .map((heading) => (
                <h3 key={heading.id} dir="auto">
                  <Link href={pageAddress(heading.page)}>{sentence(heading)}</Link>
                </h3>
              ))}
            <p className={parts.hers} dir="auto">
              {about.filter(({ kind }) => kind !== "heading").map(sentence)}
            </p>
          </div>
        ))}
      </div>
      <p className="quiet">This is her thinking, not what happened. It is not kept.</p>
    </>
  );
}
