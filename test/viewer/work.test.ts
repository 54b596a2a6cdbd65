// No work is lost: it can be undone and redone, and it comes back.
import { expect, test } from "vitest";
import { Universe } from "../../src/index.js";
import { bundled } from "../render/support.js";
import {
  CLIPBOARD,
  click,
  download,
  drag,
  enter,
  isPlaying,
  keys,
  lookAt,
  openFile,
  pick,
  reload,
  saved,
  stored,
  text,
  texts,
} from "./actions.js";
import { SWAP, storedWork1 } from "./samples.js";
import { eventually, idle, inChromium, integerAt, newPage, openViewer, paste, serve, shown } from "./support.js";

inChromium("the user's work", () => {
  test("every kind of change is one step of the history", async () => {
    const page = await openViewer(Universe.empty());
    const state = () => texts(page, "name", "rule", "generation", "population");
    const at = await lookAt(page, [0, 0]);
    await keys(page, "d");
    const states = [await state()];
    for (const change of [
      () => drag(page, at(0, 0), at(3, 0)),
      () => keys(page, "n"),
      () => drag(page, at(0, 5), at(1, 5)),
      async () => {
        await page.keyboard.press("Space");
        await eventually(() => integerAt(page, "generation")).toBeGreaterThan(3n);
        await keys(page, "Space");
      },
      () => click(page, "reset"),
      () => enter(page, "rule-input", "B36/S23"),
      () => pick(page, "acorn"),
      () => click(page, "new"),
      () => paste(page, "x = 2, y = 2\n2o$2o!"),
    ]) {
      await change();
      expect(await state()).not.toEqual(states.at(-1));
      states.push(await state());
    }
    await reload(page);
    for (const earlier of states.toReversed()) {
      expect(await state()).toEqual(earlier);
      await keys(page, "Control+z");
    }
    expect(await page.isDisabled("#undo")).toBe(true);
    for (const later of states.slice(1)) {
      await keys(page, "Control+Shift+Z");
      expect(await state()).toEqual(later);
    }
    expect(await page.isDisabled("#redo")).toBe(true);
  });

  test("setting the same rule, or pasting text that is no pattern, changes nothing", async () => {
    const page = await openViewer(bundled("acorn"));
    await enter(page, "target", "50");
    await enter(page, "rule-input", "b3/s23");
    for (const junk of ["![screenshot](a.png)", "$19.99", "555 1234", "Dear Sir,\n***\nYours", "hello"]) {
      await paste(page, junk);
      expect(await texts(page, "notice", "name", "generation"), junk).toEqual([expect.any(String), "Acorn", "50"]);
    }
    await keys(page, "r");
    expect(await texts(page, "generation", "population")).toEqual(["0", "7"]);
  });

  test("work comes back after a reload and after a crash, with its rule, generation and view", async () => {
    const page = await openViewer(bundled("glider"));
    const url = page.url();
    await paste(page, `x = 3, y = 1, rule = Swap\nA.B!\n${SWAP}`);
    await enter(page, "target", "10^20");
    await lookAt(page, [2n ** 70n, -5]);
    await keys(page, "d", "Enter", "-", "ArrowDown");
    const ids = ["rule", "exact-generation", "population", "size", "x", "y", "scale"];
    const before = await texts(page, ...ids);
    expect(before.slice(0, 3)).toEqual(["Swap", "100,000,000,000,000,000,000", "3"]);
    await reload(page);
    expect(await texts(page, ...ids)).toEqual(before);

    await keys(page, "d", "Enter");
    await stored(page);
    const session = await page.context().newCDPSession(page);
    await Promise.all([page.waitForEvent("crash"), void session.send("Page.crash").catch(() => {})]);
    const next = await page.context().newPage();
    await next.goto(url);
    await idle(next);
    expect(await text(next, "name")).toBe("Glider");
    await click(next, "undo");
    expect(await texts(next, "rule", "population")).toEqual(["Swap", "4"]);
  });

  test("on a page that is not served securely, and so has no locks, two tabs still keep their own work", async () => {
    const [first, url] = [await newPage(), await serve()];
    await first.context().addInitScript(() => delete Navigator.prototype.locks);
    const second = await first.context().newPage();
    for (const [page, name] of [
      [first, "acorn"],
      [second, "pulsar"],
    ] as const) {
      await page.goto(url);
      await stored(page);
      expect(await page.evaluate(() => navigator.locks)).toBeUndefined();
      await pick(page, name);
      await keys(page, "n");
      await stored(page);
    }
    await reload(first);
    await keys(first, "n");
    await reload(first);
    await reload(second);
    expect(await texts(first, "name", "generation")).toEqual(["Acorn", "2"]);
    expect(await texts(second, "name", "generation")).toEqual(["Pulsar", "1"]);
  });

  test("two tabs keep their own work, and each comes back after both have closed", async () => {
    const first = await openViewer();
    const url = first.url();
    const newTab = async () => {
      const page = await first.context().newPage();
      await page.goto(url);
      await stored(page);
      return page;
    };
    await pick(first, "acorn");
    await keys(first, "n");
    await stored(first);
    const second = await newTab();
    await pick(second, "pulsar");
    await keys(second, "n", "n");
    await reload(second);
    await reload(first);
    expect(await texts(first, "name", "generation")).toEqual(["Acorn", "1"]);
    expect(await texts(second, "name", "generation")).toEqual(["Pulsar", "2"]);
    await Promise.all([first.close(), second.close()]);
    const reopened = [await newTab(), await newTab()];
    expect((await Promise.all(reopened.map((page) => text(page, "name")))).sort()).toEqual(["Acorn", "Pulsar"]);
  });

  test("a link opens first with the work one Undo away, and the address never names another pattern", async () => {
    const [page, url] = [await newPage(), await serve()];
    await page.goto(`${url}#copperhead`);
    await idle(page);
    await pick(page, "acorn");
    await reload(page);
    expect([await text(page, "name"), page.url()]).toEqual(["Acorn", `${url}#acorn`]);
    await keys(page, "d", "ArrowUp", "Enter");
    expect([await text(page, "population"), page.url(), await page.inputValue("#patterns")]).toEqual(["8", url, ""]);
    await pick(page, "acorn");
    expect(await text(page, "population")).toBe("7");
    await click(page, "undo");
    await stored(page);
    await page.goto("about:blank");
    await page.goto(`${url}#xq4_153`);
    await idle(page);
    expect(await text(page, "population")).toBe("5");
    await click(page, "undo");
    expect(await texts(page, "name", "population")).toEqual(["Acorn", "8"]);
  });

  test("an entry in format 1 is found and opened, and one in a later format is left as it is", async () => {
    const [page, url, work] = [await newPage(), await serve(), storedWork1()];
    const cameras = [[work.chapters[work.at].title.pattern, { x: 7n << 16n, y: -3n << 16n, zoom: 3 }]];
    /** Writes any entries as format 1 lays them out, and gives the format of each that the database then holds. */
    const inDatabase = async (...entries: object[]) => {
      await page.goto(`${url}start.json`);
      return page.evaluate(async (entries) => {
        const done = (request) =>
          new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
        const opening = indexedDB.open("hashlife-viewer", 1);
        opening.onupgradeneeded = () => ["tabs", "work"].map((name) => opening.result.createObjectStore(name));
        const transaction = (await done(opening)).transaction(["tabs", "work"], "readwrite");
        for (const { work, ...tab } of entries) {
          transaction.objectStore("tabs").put(tab, tab.id);
          transaction.objectStore("work").put(work, tab.id);
        }
        const all = await done(transaction.objectStore("work").getAll());
        await new Promise((resolve) => transaction.addEventListener("complete", resolve));
        return all.map(({ format }) => format).sort();
      }, entries);
    };
    await inDatabase({ id: "a", changedAt: 1, start: 0, link: "", cameras, work });
    await page.goto(url);
    await stored(page);
    expect(await texts(page, "rule", "generation", "x", "y", "scale")).toEqual(["Swap", "1", "7", "-3", "8 px a cell"]);
    await inDatabase({ id: "a", changedAt: 2, start: 0, link: "", cameras, work: { format: 2 } });
    await page.goto(url);
    await stored(page);
    expect(await text(page, "notice-text")).toContain("a later release");
    await click(page, "new", "canvas");
    await stored(page);
    expect(await inDatabase()).toEqual([1, 2]);
  });

  test("where nothing can be stored, the page says so and warns before it closes", async () => {
    const page = await newPage();
    await page.addInitScript(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await page.goto(await serve());
    await shown(page, "unkept").toContain("cannot store your work");
    await click(page, "new", "canvas");
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    expect(dialog.type()).toBe("beforeunload");
    await dialog.dismiss();
  });

  test("Save holds the generation in view, and warns of a rule that a macrocell lacks", async () => {
    const page = await openViewer(bundled("acorn"));
    await page.keyboard.press("Space");
    await shown(page, "generation").not.toBe("0");
    await keys(page, "s");
    const generation = await integerAt(page, "generation");
    expect([await isPlaying(page), await text(page, "save-title")]).toEqual([false, `Save generation ${generation}`]);
    expect(Universe.parse(await download(page)).equals(bundled("acorn").advance(generation))).toBe(true);

    await openFile(page, "Swap.rule", SWAP);
    const macrocell = await saved(page, "save-mc");
    expect(await text(page, "notice-text")).toContain("Keep the file of the rule Swap");
    await click(page, "new");
    await reload(page);
    await openFile(page, "saved.mc", macrocell);
    expect(await texts(page, "notice", "rule", "generation")).toEqual([null, "Swap", String(generation)]);
  });

  test("a link holds a pattern and its rule, and a damaged one loses nothing", async () => {
    const page = await openViewer(Universe.parse("#N Pair\nx = 3, y = 1\nA.B!", { rule: SWAP }), CLIPBOARD);
    await click(page, "step", "save", "share");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    expect(await page.inputValue("#link")).toBe(link);
    const other = await newPage();
    await other.goto(await serve().then((url) => url + new URL(link).hash));
    await idle(other);
    expect(await texts(other, "name", "rule", "generation", "population")).toEqual(["Pair", "Swap", "1", "2"]);
    await other.goto(other.url().slice(0, -20));
    await shown(other, "notice-text").toMatch(/link|Shared pattern/);
    expect(await text(other, "name")).toBe("Pair");
  });
});
