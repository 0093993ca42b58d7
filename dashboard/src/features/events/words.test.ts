import { expect, test } from "vitest";
import { spoken } from "./words";

test.each([
  ["The level allowed 1 turns.", "The level allowed 1 turn."],
  ["It had 1 new entries, and 1 guesses hold.", "It had 1 new entry, and 1 guess holds."],
  ["1 of the owner's turns were read.", "1 of the owner's turns was read."],
  ["Of 1 messages, 1 need you and 0 are news.", "Of 1 message, 1 needs you and 0 are news."],
  ["Kept 1 mentions and 2 were new.", "Kept 1 mention and 2 were new."],
  ["Promise 03c847b63f921a4ca0d66b45 is ripe.", "Promise 03c847b6 is ripe."],
  ["The moment at omi-3a5a30e4-9557-447a-8672-afc85557de3f.", "The moment at omi-3a5a30e4."],
  ["search_web gave SUCCESS in 2746.5 ms.", "Search web gave success in 2.7 s."],
  ["pantry__stock gave SUCCESS.", "Pantry stock gave success."],
])("%s is said as a person would", (reasoning, said) => {
  expect(spoken(reasoning)).toBe(said);
});

test.each(["21 turns were read.", "Version 1 holds now.", "It scored 0.1 points.", "1 was kept."])(
  "%s stays as it is",
  (reasoning) => expect(spoken(reasoning)).toBe(reasoning),
);
