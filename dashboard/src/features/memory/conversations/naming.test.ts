import { expect, test } from "vitest";
import { summaryOf, titleOf } from "./naming";

const FRESH = {
  title: null,
  finished: false,
  speakers: [],
  segments: 3,
  source: null,
  origin: null,
};

test.each([
  ["omi", "overheard", null, "Going on now"],
  ["omi", "overheard", "The ladder", "The ladder"],
  ["saved:article:Tides: a history", "outside", null, "Tides: a history"],
  ["saved:article:Tides", "outside", "Sluice gate, elm", "Tides"],
  ["saved:link:", "outside", null, "Saved link"],
  ["mail:home", "outside", null, "An email"],
  ["import:whatsapp:chat.txt", "outside", null, "A conversation"],
] as const)("what came from %s is named", (source, origin, title, name) => {
  expect(titleOf({ ...FRESH, source, origin, title })).toBe(name);
});

test("a save has passages, and talk has speakers and lines", () => {
  expect(summaryOf({ ...FRESH, source: "saved:recipe:Dal" })).toBe("Saved recipe · 3 passages");
  expect(summaryOf({ ...FRESH, speakers: ["Ines"] })).toBe("Ines · 3 lines");
});
