import { expect, test } from "vitest";
import { type Line, type Message, written } from "./transcript";

const after = (...messages: Message[]) => messages.reduce<readonly Line[]>(written, []);

test("a reply replaces its drafts, and words that go on replace the last ones heard", () => {
  const lines = after(
    { type: "ready", output_rate: 24_000 },
    { type: "heard", text: "Hello" },
    { type: "draft", text: "Good" },
    { type: "draft", text: "Good morn" },
    { type: "reply", text: "Good morning." },
    { type: "heard", text: "Where is" },
    { type: "notice", text: "One moment." },
    { type: "heard", text: "Where is the key?", resumes: true },
    { type: "reply", text: "" },
  );
  const texts = ["Hello", "Good morning.", "One moment.", "Where is the key?"];
  expect(lines.map(({ text }) => text)).toEqual(texts);
  expect(new Set(lines.map(({ key }) => key)).size).toBe(4);
});

test("an approval that was settled aloud is offered no more", () => {
  const lines = after(
    { type: "reply", text: "May I?", approval: "first" },
    { type: "reply", text: "And this?", approval: "second" },
    { type: "settled", approval: "first" },
  );
  expect(lines.map(({ approval }) => approval)).toEqual([null, "second"]);
});

test("only silence that she chose is marked, on the words that it met", () => {
  const lines = after(
    { type: "heard", text: "Stop" },
    { type: "done" },
    { type: "heard", text: "Ok, thanks" },
    { type: "silent" },
    { type: "done" },
  );
  expect(lines.map(({ isLeft }) => isLeft)).toEqual([undefined, true]);
});
