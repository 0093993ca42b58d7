import type { Schemas } from "@/api/client";
import { counted } from "@/lib/words";

type Conversation = Pick<
  Schemas["Conversation"],
  "title" | "finished" | "speakers" | "segments" | "source" | "origin"
>;

const MOST_NAMED = 4;

/** A save's source is `saved:`, its kind, a colon and its title. */
function saveOf({ source }: Conversation) {
  const [, kind, title] = /^saved:(\w+):(.*)/s.exec(source ?? "") ?? [];
  return kind && { what: `Saved ${kind}`, title };
}

export function titleOf(conversation: Conversation): string {
  const { title, finished, source, origin } = conversation;
  const save = saveOf(conversation);
  if (save) return save.title || save.what;
  if (title) return title;
  // What came from outside arrived whole: only talk goes on.
  if (source?.startsWith("mail:")) return "An email";
  return finished || origin === "outside" ? "A conversation" : "Going on now";
}

export function summaryOf(conversation: Conversation): string {
  const { speakers, segments } = conversation;
  const save = saveOf(conversation);
  if (save) return `${save.what} · ${counted(segments, "passage")}`;
  const others = speakers.length - MOST_NAMED;
  const who = speakers.slice(0, MOST_NAMED).join(", ") + (others > 0 ? ` and ${others} more` : "");
  return [who, counted(segments, "line")].filter(Boolean).join(" · ");
}
