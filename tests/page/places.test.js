import assert from "node:assert/strict";
import { test } from "node:test";
import { address, parse, Trail } from "../../ui/places.js";

test("an id and a query come back as they went in", () => {
  const text = "a/b?c=d&#é %";
  const { name, section, id, query } = parse(address("change", text, { words: text, empty: "" }));
  assert.deepEqual([name, section, id, [...query]], ["change", "compare", text, [["words", text]]]);
});

test("an unknown screen is Home", () => {
  for (const text of ["", "#/nothing", "#/constructor", "#/../api"]) assert.equal(parse(text).name, "home");
});

test("Back retraces the way, to where each screen was scrolled", () => {
  const trail = new Trail();
  trail.go("#/questions", 0);
  trail.go("#/question/7", 900);
  trail.go("#/question/7", 30);
  assert.deepEqual([trail.back("#/guide"), trail.here], [900, "#/questions"]);
  trail.back("#/guide");
  assert.deepEqual([trail.back("#/guide"), trail.here], [0, "#/guide"]);
});
