/** What a call has shown so far. A socket has no OpenAPI, so its types follow core/wire/talk.py. */

import type { Citation } from "@/lib/citations";

type Said = {
  type: "heard" | "draft" | "reply" | "notice" | "voiceless";
  text: string;
  resumes?: boolean;
  citations?: Citation[];
  approval?: string | null;
};

export type Message =
  | Said
  | { type: "ready"; output_rate: number }
  | { type: "flush" | "done" | "silent" }
  | { type: "settled"; approval: string };

/** `isLeft`: she heard it, and chose to say nothing. */
export type Line = Said & { key: number; isLeft?: boolean };

export function written(
  lines: readonly Line[],
  message: Message | { type: "clear" },
): readonly Line[] {
  if (message.type === "clear") return [];
  if (message.type === "settled") {
    const { approval } = message;
    return lines.map((line) => (line.approval === approval ? { ...line, approval: null } : line));
  }
  if (message.type === "silent") {
    const heard = lines.findLast(({ type }) => type === "heard");
    return lines.map((line) => (line === heard ? { ...line, isLeft: true } : line));
  }
  if (!("text" in message && message.text)) return lines;
  const last = lines.at(-1);
  if (last?.type === "draft" && (message.type === "draft" || message.type === "reply")) {
    return lines.with(-1, { ...message, key: last.key });
  }
  const resumed = message.resumes && lines.findLast(({ type }) => type === "heard");
  return [...lines.filter((line) => line !== resumed), { ...message, key: (last?.key ?? 0) + 1 }];
}
