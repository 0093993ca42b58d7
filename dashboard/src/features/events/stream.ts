import { readLasting } from "@/api/lasting";
import type { AuditEvent } from "./beat";

/** The kernel's comment on connecting, and after each quiet quarter of a minute. */
export type Mark = { last_id: string; now: number };

/** One connection's messages, a batch for each read. */
export async function* readStream(lastId: string | null, stop: AbortSignal) {
  const headers = lastId ? { "Last-Event-ID": lastId } : undefined;
  for await (const lines of readLasting("/v1/events/stream", "\n", stop, headers)) {
    yield lines.flatMap(parse);
  }
}

function parse(line: string): (AuditEvent | Mark)[] {
  const json = /^(?:data)?: (\{.*)/s.exec(line)?.[1];
  return json ? [JSON.parse(json)] : [];
}
