import { expect, test } from "vitest";
import { changesIn } from "./changes";

test("lines that look like a diff's own are shown as the changes that they are", () => {
  const lines = [
    "--- a",
    "+++ b",
    "@@ -1,2 +1,2 @@",
    " - kept",
    "--- gone",
    "+++ new",
    "@@ -9 +9 @@",
  ];
  const diff = `${[...lines, "+@@ last", "\\ No newline at end of file"].join("\n")}\n`;
  expect(changesIn(diff).map(({ kind, text }) => [kind, text])).toEqual([
    ["same", "- kept"],
    ["removed", "-- gone"],
    ["added", "++ new"],
    ["gap", "…"],
    ["added", "@@ last"],
  ]);
  expect(changesIn("")).toEqual([]);
});
