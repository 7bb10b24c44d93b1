// Runs inside the window, and returns milliseconds by name.
// The page's clock has steps of 1 ms, so every figure is a mean over several runs.
async function measure({ folder, csv, backup, examDate }) {
  const { call } = await import("/api.js");
  const { go } = await import("/router.js");
  const times = {};
  // One channel for all, since WebKit polls every channel ever made on each message.
  const { port1, port2 } = new MessageChannel();
  const task = () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  const frame = () => new Promise(requestAnimationFrame);
  // Nobody acts again before the last action has reached the screen.
  const painted = () => new Promise((resolve) => setTimeout(resolve, 50));
  const mean = async (name, runs, action, before = () => {}) => {
    let total = 0;
    for (let run = -1; run < runs; run++) {
      await before(run);
      const start = performance.now();
      await action(run);
      if (run >= 0) total += performance.now() - start;
    }
    times[name] = total / runs;
  };
  const laidOut = (address) => async () => {
    await go(address);
    return document.body.offsetHeight;
  };
  // The write empties the engine's caches, as any answer would.
  const leave = async (run) => {
    await call("annotate", { question: 1, annotations: { note: `left ${run}` } });
    await go("#/check-in");
    await painted();
  };
  const screen = (name, address) => mean(name, 12, laidOut(address), leave);

  let attempt = 0;
  const start = async (request = {}) => {
    attempt = await call("start_exam", { request });
    await laidOut(`#/room/${attempt}`)();
  };
  const discard = (run) =>
    run >= 0 &&
    call("discard", { attempt })
      .then(() => go("#/check-in"))
      .then(painted);
  await mean("Start an exam", 6, () => start(), discard);
  await mean("Bare call with one commit", 300, (run) =>
    call("annotate", { question: 1, annotations: { note: `${run}` } }),
  );
  const select = (run) => ({
    kind: "select",
    number: 1 + ((run + 1) % 60),
    letters: ["ABCD"[Math.floor((run + 1) / 60) % 4]],
  });
  await mean("Answer, on disk", 300, (run) => call("take_steps", { attempt, steps: [select(run)] }));

  // The key is pressed as a frame begins, and the time runs until that frame has been drawn.
  const draws = [];
  const layouts = [];
  for (let press = 0; press < 295; press++) {
    await frame();
    const pressed = performance.now();
    document.body.dispatchEvent(
      new KeyboardEvent("keydown", { key: Math.floor(press / 59) % 2 ? "p" : "n", bubbles: true }),
    );
    if (document.body.offsetHeight) layouts.push(performance.now() - pressed);
    await task();
    draws.push(performance.now() - pressed);
  }
  const p99 = (samples) => samples.sort((a, b) => a - b)[Math.floor(samples.length * 0.99)];
  times["Next question"] = layouts.reduce((sum, ms) => sum + ms) / layouts.length;
  times["Next question, p99"] = p99(layouts);
  times["Next question, p99 with painting"] = p99(draws);
  await mean(
    "Finish and grade",
    3,
    () => call("finish", { attempt }),
    (run) => (run >= 0 ? start().then(painted) : painted()),
  );

  await screen("Result", `#/result/${attempt}`);
  for (const [name, address] of Object.entries({
    Home: "#/home",
    "Exam set-up": "#/exam",
    Practice: "#/practice",
    Progress: "#/progress",
    History: "#/history",
    Search: "#/questions?words=token",
    Compare: "#/compare",
    Learn: "#/guide",
    Lesson: "#/lesson/tool-errors",
    Walkthrough: "#/walkthrough/calling-a-tool",
    Flashcards: "#/flashcards",
    Banks: "#/banks",
  }))
    await screen(name, address);
  await mean(
    "Start a practice set",
    4,
    async () =>
      laidOut(
        `#/room/${await call("start_practice", { pick: { kind: "filtered", filter: {} }, length: 10, timed: false })}`,
      )(),
    painted,
  );
  await mean(
    "Start a 30-minute study set",
    4,
    async () =>
      laidOut(
        `#/room/${await call("start_practice", { pick: { kind: "mix" }, length: 30, timed: false })}`,
      )(),
    painted,
  );
  await mean("Search everything", 12, () => call("search", { words: "token" }), leave);
  await call("change_settings", { changes: { examDate } });
  await screen("Plan over 120 days", "#/home");
  await call("change_settings", { changes: { examDate: null } });
  await go("#/check-in");

  const save = (name, document) =>
    mean(name, 3, () =>
      call("save", { document, destination: { path: `${folder}/out`, overwrite: true }, size: null }),
    );
  await save("Score report", { kind: "report", attempt, detail: "summary" });
  await save("Full report", { kind: "report", attempt, detail: "full" });
  await save("Paper exam", { kind: "paper", request: {} });
  await save("Revision sheet", { kind: "revisions", query: {} });
  await save("Quick reference", { kind: "reference", revision: null });
  await save("Course as a book", { kind: "course", revision: null });
  await save("Last-evening sheet", { kind: "mine" });
  await save("Export the built-in bank", { kind: "bank", id: "mcpa-bank" });
  await save("Export results", { kind: "results" });
  await save("Export answers", { kind: "answers" });
  await mean("Backup", 3, () => call("back_up", { destination: { path: `${folder}/out`, overwrite: true } }));
  if ((await call("banks", {})).some(({ id }) => id === "large")) {
    await screen("Search 50,000 imported questions", "#/questions?bank=large&words=pkce");
    await screen("Search those for a word that a third have", "#/questions?bank=large&words=token");
    await mean("Start an exam from those", 4, () => start({ bank: "large" }), discard);
    await discard(0);
  }
  await mean("Import 5,000 rows", 2, (run) =>
    call("import", { paths: [csv], options: { id: `window${run}` } }),
  );
  // Once only, since a second merge adds nothing. The heavy user already has all of them.
  const before = performance.now();
  await call("merge", { file: backup });
  times["Merge 1,000 attempts"] = performance.now() - before;
  return times;
}

window.measure = measure;
