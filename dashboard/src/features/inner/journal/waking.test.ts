import { expect, test } from "vitest";
import { byPage, type News, told } from "./waking";

const musing = (id: string, page = "one"): News => ({
  name: "musing",
  data: { id, page, kind: "thinking", text: id, speech: null },
});
const after = (...news: News[]) => news.reduce(told, { musings: [] }).musings;

test("a new connection doubles nothing, and drops what went meanwhile", () => {
  const musings = after(musing("a"), musing("b"), { name: "connected" }, musing("b"));
  expect(musings.map(({ id }) => id)).toEqual(["b"]);
});

test("what is withdrawn goes, and the rest stays with its page", () => {
  const withdrawn: News = { name: "withdrawn", data: { ids: ["b"] } };
  const musings = after(
    musing("a"),
    musing("b"),
    musing("c", "two"),
    musing("d", "two"),
    withdrawn,
  );
  expect(byPage(musings).map((page) => page.map(({ id }) => id))).toEqual([["a"], ["c", "d"]]);
});
