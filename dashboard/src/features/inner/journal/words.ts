import type { Schemas } from "@/api/client";
import { counted } from "@/lib/words";

export type Entry = Schemas["JournalEntry"];

export const REASONS: Record<Entry["reasons"][number], string> = {
  feeling: "Feeling",
  news: "News",
  decision: "A decision",
  promise: "A promise",
  change: "A change",
  length: "A long talk",
};

export const NO_FOOTNOTE: Record<Entry["footnote_state"], string> = {
  written: "",
  owed: "She has yet to write its footnote.",
  no_model: "No footnote: she had no language model.",
  unsound: "No footnote: nothing that the model wrote passed her check.",
  forgotten: "Its footnote went when part of the conversation was forgotten.",
};

export const pageAddress = (id: string) => `/inner/journal/${encodeURIComponent(id)}`;

export function titleOf({ title, conversation }: Entry): string {
  return title || (conversation ? "A conversation" : "A chat with Annie");
}

export function summaryOf({ speakers, length }: Entry): string {
  return [speakers.join(", "), counted(length, "line")].filter(Boolean).join(" · ");
}
