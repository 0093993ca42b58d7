import { useState } from "react";
import { api } from "@/api/client";
import { Folded } from "./bubble";
import { Loaded } from "./loaded";
import { Quote, quoteOf } from "./quote";

const MOST_SOURCES = 20;

/** Segments that are known by their ids alone: they are read when asked for. */
export function Sources({ summary, segments }: { summary: string; segments: readonly string[] }) {
  const [isWanted, setWanted] = useState(false);
  const first = [...new Set(segments)].slice(0, MOST_SOURCES);
  return (
    <Folded summary={summary} onOpen={() => setWanted(true)}>
      {isWanted && first.map((id) => <Source key={id} id={id} />)}
    </Folded>
  );
}

function Source({ id }: { id: string }) {
  const segment = api.useQuery("get", "/context/v1/segments/{segment_id}", {
    params: { path: { segment_id: id } },
  });
  return <Loaded query={segment}>{(line) => <Quote of={quoteOf(line)} />}</Loaded>;
}
