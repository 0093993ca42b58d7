import { type Beat, countUpTo, isAfter, type Place } from "@/features/events/beat";
import { type Cards, Replay, type View } from "@/features/events/replay";

/** A day's events, with a checkpoint every so often, so that any moment is a short replay away. */
export class Recording {
  readonly beats: Beat[] = [];
  private readonly head: Replay;
  private readonly checkpoints: Replay[];

  constructor(
    cards: Cards,
    opening: readonly Beat[],
    private readonly stride = 500,
  ) {
    this.head = new Replay(cards);
    for (const beat of opening) this.head.advance(beat);
    this.checkpoints = [this.head.copy()];
  }

  append(beats: readonly Beat[]): void {
    for (const beat of beats) {
      const last = this.beats.at(-1);
      if (last && !isAfter(beat, last)) continue;
      this.head.advance(beat);
      if (this.beats.push(beat) % this.stride === 0) this.checkpoints.push(this.head.copy());
    }
  }

  viewAt(moment: Place, skipped = 0): View {
    const count = countUpTo(this.beats, moment);
    const checkpoint = Math.floor(count / this.stride);
    const replay = (this.checkpoints[checkpoint] as Replay).copy();
    for (const beat of this.beats.slice(checkpoint * this.stride, count)) replay.advance(beat);
    return replay.view(moment.time, skipped);
  }
}
