type Change = { number: number; kind: "added" | "removed" | "same" | "gap"; text: string };

const KINDS: Record<string, Change["kind"]> = { "+": "added", "-": "removed", "@": "gap" };

/** The lines of a unified diff. Its header ends at the first hunk, so `--- ` after that is text. */
export function changesIn(diff: string): Change[] {
  const lines = diff.replace(/\n$/, "").split("\n");
  return lines
    .slice(lines.findIndex((line) => line.startsWith("@@")) + 1)
    .filter((line) => line && !line.startsWith("\\"))
    .map((line, number) => {
      const kind = KINDS[line.charAt(0)] ?? "same";
      return { number, kind, text: kind === "gap" ? "…" : line.slice(1) };
    });
}
