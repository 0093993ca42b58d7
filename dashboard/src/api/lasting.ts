import { piecesOf } from "@/lib/pieces";
import { send } from "./client";

const SILENCE_MS = 40_000; // The kernel sends a comment well within this.

/**
 * The pieces of a stream that has no end, a batch for each read. `EventSource` would give up for
 * good at a proxy's 502, and never notices a connection that died while the laptop slept.
 */
export async function* readLasting(
  path: string,
  separator: string,
  stop: AbortSignal,
  headers: HeadersInit = {},
) {
  const hangUp = new AbortController();
  let heardAt = Date.now();
  const isStale = () => Date.now() - heardAt > SILENCE_MS;
  const watchdog = setInterval(() => isStale() && hangUp.abort(), 1000);
  try {
    const signal = AbortSignal.any([stop, hangUp.signal]);
    const { body } = await send(new Request(new URL(path, location.origin), { headers, signal }));
    for await (const pieces of piecesOf(body ?? new ReadableStream(), separator)) {
      if (isStale()) return;
      heardAt = Date.now();
      yield pieces;
    }
  } finally {
    clearInterval(watchdog);
    hangUp.abort();
  }
}
