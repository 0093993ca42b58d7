import { http } from "@/api/client";
import { HOUR } from "@/lib/days";
import { type AuditEvent, beatOf, idOf, isAfter, type Place, placeOf, unpack } from "./beat";
import { type Cards, Replay, type View } from "./replay";
import { type Mark, readStream } from "./stream";

const RETRY_MS = [250, 1000, 2000, 4000];
/** After longer than this, the store gives the same state far sooner than every event would. */
const LONGEST_CATCH_UP_MS = HOUR;

type Listener = {
  onEvent(creature: string): void;
  onConnection(isOnline: boolean): void;
};

/** Follows the feed for as long as the page is open. It keeps the replay's state, and no events. */
export class Follower {
  private replay = new Replay([]);
  private last: Place | null = null;
  private markedAt = 0;
  /** The stream's clock, and the browser's at the same instant. */
  private anchor = { stream: 0, browser: 0 };

  constructor(private readonly listener: Listener) {}

  view(): View {
    return this.replay.view(this.anchor.stream + this.sinceAnchor());
  }

  async follow(cards: Cards, stop: AbortSignal): Promise<void> {
    for (let failures = 0; !stop.aborted; failures++) {
      try {
        if (this.sinceAnchor() > LONGEST_CATCH_UP_MS) await this.begin(cards, stop);
        for await (const batch of readStream(this.last && idOf(this.last), stop)) {
          for (const message of batch) "now" in message ? this.mark(message) : this.take(message);
          // A connection that ends at once, as it does while storage is down, is still a failure.
          if (batch.some((message) => !("now" in message))) failures = 0;
          if (batch.length) this.listener.onConnection(true);
        }
      } catch {
        // Whatever broke the connection, the cure is another.
      }
      if (stop.aborted) return;
      this.listener.onConnection(false);
      await new Promise((wake) => setTimeout(wake, RETRY_MS[failures] ?? RETRY_MS.at(-1)));
    }
  }

  /** With the work and tasks that are open now; without them if context is away. */
  private async begin(cards: Cards, signal: AbortSignal): Promise<void> {
    const present = await http.GET("/context/v1/timeline/present", { signal }).catch(() => null);
    signal.throwIfAborted();
    const beats = unpack(present?.data);
    this.replay = new Replay(cards);
    for (const beat of beats) this.replay.advance(beat);
    this.last = beats.at(-1) ?? (present && placeOf("0-0"));
  }

  private mark({ last_id, now }: Mark): void {
    this.last ??= placeOf(last_id);
    this.markedAt = now;
    this.anchor = { stream: now, browser: Date.now() };
  }

  private take(event: AuditEvent): void {
    const beat = beatOf(event);
    if (this.last && !isAfter(beat, this.last)) return;
    this.last = beat;
    this.replay.advance(beat);
    // A slow link delays what is shown, and cuts nothing short. What was missed is not acted out.
    if (beat.time >= this.markedAt) this.anchor = { stream: beat.time, browser: Date.now() };
    this.listener.onEvent(beat.creature);
  }

  private sinceAnchor(): number {
    return Math.max(Date.now() - this.anchor.browser, 0);
  }
}
