const KINDS: Record<string, string> = {
  alert: "Safety alert",
  answer: "Answer",
  approval: "Request for approval",
  briefing: "Morning briefing",
  comic: "Daily Comic",
  cycle: "Reaching out",
  heartbeat: "Nudge",
  reflection: "Evening reflection",
  report: "A task’s result",
  share: "Sent for you",
  wonder: "Daily Wonder",
};

/** A kind of message, or the routine that makes it. */
export function kindName(kind: string): string {
  return KINDS[kind] ?? capitalised(kind);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name in code, as words: "phoenix-ash" is "Phoenix ash". */
export function plain(name: string): string {
  return capitalised(name.replace(/[_-]+/g, " ").toLowerCase());
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

export function speakerOf(line: { speaker: string | null; is_owner: boolean }): string {
  return line.is_owner ? "You" : (line.speaker ?? "Someone");
}

/** Characters that hide or reorder text are shown by number: the owner approves all of it. */
export function spelledOut(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  return text.replace(
    /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
}
