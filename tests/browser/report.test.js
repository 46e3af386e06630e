import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { ROOT, Suite, launch, withReport } from "./suite.js";

/** @typedef {import("playwright-core").Page} Tab */

const browser = await launch();
after(() => browser.close());

/** A fades to B over 12 ticks: from tick 30 in the golden, and from tick 36 in the run. */
function lateTransition() {
  const suite = new Suite();
  suite.write(
    "a.graph.yaml",
    `parameters: {level: 0}
clips: {a: {length: 1, loop: true}, b: {length: 1, notifies: [{name: step, at: 0.05}]}}
root:
  machine:
    name: main
    states: {A: {clip: a}, B: {clip: b}}
    transitions: [{from: A, to: B, when: level > 1}]`,
  );
  const timeline = "[{at: 30f, set: {level: 2}}, {at: 36f, set: {level: 4}}, {at: 60f, hitch: 5f}]";
  suite.write("late.yaml", `{graph: a.graph.yaml, duration: 2s, timeline: ${timeline}}`);
  suite.write("still.yaml", "{graph: a.graph.yaml, duration: 1s}");
  suite.run(0, "approve", "--all");
  suite.edit("a.graph.yaml", "level > 1", "level > 3");
  return { suite, address: suite.report(1) };
}
const late = lateTransition();

/** @param {Tab} page */
async function tickOf(page) {
  return Number(await page.getByRole("slider").getAttribute("aria-valuenow"));
}

/**
 * @param {Tab} page
 * @param {string} label
 */
function readings(page, label) {
  const heading = page.locator("th", { has: page.getByText(label, { exact: true }) });
  return page.locator("tr", { has: heading }).first().locator("td").allTextContents();
}

/**
 * @param {Tab} page
 * @param {string} title
 */
function arrival(page, title) {
  return page.waitForFunction((name) => document.title === `${name} · gaitkeeper`, title);
}

/**
 * Steps through the scenarios, to each one's last tick.
 * @param {Tab} page
 * @param {(name: string) => Promise<void>} check
 */
async function visitAll(page, check) {
  for (const name of await page.locator("nav .name").allTextContents()) {
    await page.keyboard.press("j");
    await arrival(page, name);
    await page.keyboard.press("End");
    await check(name);
  }
}

test("the overview shows a group, with a command that approves it", () =>
  withReport(browser, late.address, async (page) => {
    assert.equal(await page.locator("h1").textContent(), "1 of 2 scenarios needs a look");
    await page.locator(".preview canvas").first().waitFor();
    assert.match(await page.locator(".coverage").innerText(), /2 of 2 states/);
    const words = (await page.locator(".group .command code").innerText()).split(" ").slice(1);
    const other = lateTransition().suite;
    other.run(0, ...words);
    other.run(0, "run");
  }));

test("a montage has a lane, and its events are read out", () => {
  const suite = new Suite();
  suite.write(
    "m.graph.yaml",
    `clips: {a: {length: 1}}
montages: {combo: {clip: a, sections: [{name: A, at: 0, next: B}, {name: B, at: 0.5}]}}
root: {slot: {input: {clip: a}}}`,
  );
  suite.write("m.yaml", "{graph: m.graph.yaml, duration: 2s, timeline: [{at: 0, play: combo}]}");
  suite.run(0, "approve", "--all");
  suite.edit("m.graph.yaml", "at: 0.5", "at: 0.6");
  return withReport(browser, `${suite.report(1)}#scenario=m`, async (page) => {
    assert.equal(await tickOf(page), 29);
    assert.equal((await readings(page, "combo: B"))[0], "entered");
    await page.getByText("Montages", { exact: true }).waitFor();
  });
});

test("a scenario opens at its first difference, and gives each side's values and the reason", () =>
  withReport(browser, `${late.address}#scenario=late`, async (page) => {
    assert.equal(await tickOf(page), 30);
    assert.deepEqual(await readings(page, "state"), ["B", "A"]);
    assert.match(await page.locator(".reasons").innerText(), /A → B\s+false\s+level > 3\s+level 2/);
    for (let i = 0; i < 8; i++) await page.keyboard.press("ArrowRight");
    assert.deepEqual(await readings(page, "B"), ["0.75", "0.25"]);
    assert.match(await page.locator(".reasons").innerText(), /A → B\s+taken\s+level > 3\s+level 4/);
    assert.match(await page.locator(".readings").innerText(), /weight 0.25 < 0.4\s+–\s+dropped/);
  }));

test("everything can be done from the keyboard", () =>
  withReport(browser, late.address, async (page) => {
    const press = async (/** @type {string} */ key) => {
      await page.keyboard.press(key);
      return tickOf(page);
    };
    await page.keyboard.press("j");
    await arrival(page, "late");
    assert.equal(await press("Home"), 0);
    assert.equal(await press("d"), 30);
    assert.equal(await press("]"), 32);
    assert.equal(await press("]"), 36);
    assert.equal(await press("["), 32);
    for (const tick of [42, 52, 64]) assert.equal(await press("Shift+ArrowRight"), tick);
    assert.equal(await press("ArrowLeft"), 59, "the ticks that a hitch covers are skipped");

    const shown = () => page.locator(".thumb").evaluate((thumb) => parseFloat(thumb.style.width));
    await press("+");
    assert.equal(await shown(), 50);
    await press("0");
    assert.equal(await shown(), 100);
    await press("Space");
    await page.locator("[role=slider][aria-valuenow='119']").waitFor();

    await page.keyboard.type("/sti\n");
    await arrival(page, "still");
    assert.equal(await page.locator("nav .name:visible").count(), 1);
    assert.deepEqual(await readings(page, "state"), ["A"]);
    await page.keyboard.press("?");
    assert.ok(await page.getByRole("dialog").isVisible());
  }));

test("weights stay level through a hitch", () =>
  withReport(browser, `${late.address}#scenario=late`, async (page) => {
    const run = JSON.parse((await page.locator("#run-0").textContent()) ?? "");
    const [, line] = run.actual.machines[0].weights.find(
      (/** @type {string[]} */ [state]) => state === "B",
    );
    // From tick 0: nothing up to tick 35, then all of the weight from tick 47 on.
    assert.deepEqual(line, [0, 0, 35, 0, 12, 1]);
  }));

test("a click puts the cursor under the pointer", () =>
  withReport(browser, `${late.address}#scenario=still`, async (page) => {
    await page.locator(".sections canvas").first().click();
    assert.ok(Math.abs((await tickOf(page)) - 29.5) < 1);
  }));

test("it follows the system's theme, and the canvases follow a change", () =>
  withReport(
    browser,
    `${late.address}#scenario=late`,
    async (page) => {
      const canvas = page.locator(".sections canvas").first();
      const look = () => canvas.evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL());
      const dark = await look();
      assert.equal(await page.locator("html").getAttribute("class"), "dark");
      await page.keyboard.press("t");
      assert.notEqual(await look(), dark);
    },
    { colorScheme: "dark" },
  ));

test("names stay text, whatever the outcome", () => {
  const name = "</script><img src=x onerror=alert(1)>&amp;'";
  const file = "<img src=x> #%&'";
  const suite = new Suite();
  suite.write(
    "a.graph.yaml",
    `parameters: {go: false, by: 1}
clips: {"${name}": {length: 1, notifies: [{name: "${name}", at: 0.01}]}, __proto__: {length: 1}}
root:
  machine:
    name: "${name}"
    states: {"${name}": {clip: "${name}"}, __proto__: {clip: __proto__, rate: 1 / by}}
    transitions: [{from: "${name}", to: __proto__, when: go, duration: 0.2}]`,
  );
  const scenario = "graph: a.graph.yaml\nduration: 1s\ntimeline:\n- {at: 9f, set: {go: true}}\n";
  for (const stem of [file, "damaged", "slower"]) suite.write(`${stem}.yaml`, scenario);
  suite.run(0, "approve", "--all");
  suite.edit("a.graph.yaml", "duration: 0.2", "duration: 0.3");
  suite.edit("slower.yaml", "duration: 1s", "duration: 2s\nrate: 30");
  fs.writeFileSync(path.join(suite.folder, "golden/damaged.trace"), name);
  suite.write("new.yaml", scenario);
  suite.write("failing.yaml", `${scenario}expect: [{at: 50f, state: "${name}"}]`);
  suite.write("stops.yaml", `${scenario}- {at: 30f, set: {by: 0}}`);
  suite.write("unknown.yaml", `${scenario}"${name}": 1`);
  return withReport(browser, suite.report(2), async (page) => {
    assert.ok((await page.locator("main").innerText()).includes(name));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.locator("nav .name").count(), 7);
    await visitAll(page, async (stem) => {
      assert.equal(await page.locator("img").count(), 0);
      assert.equal(await page.getByRole("slider").count(), stem === "unknown" ? 0 : 1, stem);
      if (stem !== file) return;
      assert.ok((await page.locator(".readings").innerText()).includes(name));
      const command = await page.locator(".command code").innerText();
      assert.equal(command, "gaitkeeper approve 'scenarios/<img src=x> #%&'\\''.yaml'");
    });
  });
});

test("a thousand scenarios open without decoding any run", () => {
  const suite = new Suite();
  suite.write("a.graph.yaml", "{clips: {a: {length: 1}}, root: {clip: a}}");
  for (let i = 0; i < 1000; i++) suite.write(`s${i}.yaml`, "{graph: a.graph.yaml, duration: 1s}");
  suite.run(0, "approve", "--all");
  const address = suite.report(0);
  // Any run but the one that is opened would now fail to parse.
  const page = fs.readFileSync(new URL(address), "utf8");
  fs.writeFileSync(new URL(address), page.replace(/(id="run-(?!999")\d+">)/g, "$1!"));
  return withReport(browser, address, async (tab) => {
    assert.equal(await tab.locator("h1").textContent(), "1,000 scenarios passed");
    await tab.keyboard.type("/s999\n");
    await arrival(tab, "s999");
  });
});

test("every shipped scenario can be shown, with a figure where it has a skeleton", () =>
  withReport(browser, new Suite().report(0, ROOT), (page) =>
    visitAll(page, async (name) => {
      assert.ok((await tickOf(page)) > 0, name);
      if (!name.startsWith("lyra/")) return;
      assert.deepEqual(await page.locator("figcaption").allTextContents(), ["Pose", "From above"]);
    }),
  ));

/**
 * A Godot scene whose `jab` starts in tick 5, at 10 Hz. Its keys come in tick 8.
 * @param {string} record
 * @param {...[string, string]} edits
 */
function editedScene(record, ...edits) {
  const suite = new Suite();
  suite.write(
    "fighter.tscn",
    fs.readFileSync(path.join(ROOT, "tests/support/fighter.tscn"), "utf8"),
  );
  suite.write(
    "jab.yaml",
    `graph: fighter.tscn
rate: 10
duration: 2s
record: {${record}}
timeline:
  - {at: 5f, set: {parameters/Pick/transition_request: jab}}
  - {at: 14f, set: {parameters/Wave/request: 1}}`,
  );
  suite.run(0, "approve", "--all");
  for (const [old, replacement] of edits) suite.edit("fighter.tscn", old, replacement);
  return `${suite.report(1)}#scenario=jab`;
}

/**
 * @param {Tab} page
 * @param {number} tick
 */
async function goTo(page, tick) {
  await page.keyboard.press("Home");
  for (let i = 0; i < tick; i++) await page.keyboard.press("ArrowRight");
}

/** @param {Tab} page */
function differingLanes(page) {
  return page.locator(".lane.parts .title").allTextContents();
}

test("arguments, properties, audio keys, filters and lengths are shown on both sides", () => {
  const address = editedScene(
    "",
    ["[true, Vector2", '["<b>", Vector2'],
    ["[false, true, false]", "[false, true, true]"],
    ["res://hit.wav", "res://miss.wav"],
    ["Label:text", "Sign:text"],
    ["Color(1, 0, 0, 0.3)", "Color(1, 0, 0, 0.5)"],
    ['filters = ["Arm"]', 'filters = ["Arm", "Leg"]'],
    ["length = 0.5", "length = 0.55"],
    ["fadein_time = 0.1", "fadein_time = 0.2"],
  );
  return withReport(browser, address, async (page) => {
    const lanes = await differingLanes(page);
    for (const title of [
      "set_damage",
      "audio Sfx",
      "Hitbox:monitoring",
      "Label:text",
      "Sign:text",
      "Sprite:modulate",
      "other blends",
    ]) {
      assert.ok(lanes.includes(title), `${title} is not among ${lanes}`);
    }
    for (const title of ["animation Effects", "Sprite:frame"]) assert.ok(!lanes.includes(title));
    await goTo(page, 8);
    assert.deepEqual(await readings(page, "call"), [
      "Hitbox (true, Vector2(0.1, 2.0))",
      'Hitbox ("<b>", Vector2(0.1, 2.0))',
    ]);
    assert.deepEqual(await readings(page, "Label:text"), ['"pow"', "not written"]);
    assert.deepEqual(await readings(page, "Sprite:modulate"), ["1, 0, 0, 0.3", "1, 0, 0, 0.5"]);
    await goTo(page, 9);
    assert.match((await readings(page, "call")).join(), /hit\.wav.*miss\.wav/);
    await goTo(page, 14);
    assert.deepEqual(await readings(page, "Hitbox:monitoring"), ["false", "true"]);
    assert.deepEqual(await readings(page, "blend"), ["0.1 s linear", "0.2 s linear"]);
    await goTo(page, 16);
    assert.deepEqual(await readings(page, "filter"), ["Arm", "Arm, Leg"]);
    assert.deepEqual(await readings(page, "length"), ["0.5 s", "0.55 s"]);
    assert.match((await page.locator(".notes").textContent()) ?? "", /filter.*Leg/);
  });
});

test("what a golden does not record is not shown as a difference", () => {
  const record = "arguments: false, properties: none, blends: false";
  const address = editedScene(record, ['&"greet"', '&"salute"']);
  return withReport(browser, address, async (page) => {
    assert.deepEqual(await differingLanes(page), ["greet", "salute"]);
    await goTo(page, 8);
    assert.deepEqual(await readings(page, "call"), ["", "Hitbox (true, Vector2(0.1, 2.0))"]);
  });
});

test("a transition that blends in another way gets a lane, and a late one does not", async () => {
  const { suite } = lateTransition();
  suite.edit("a.graph.yaml", "level > 3", "level > 1, curve: cubic");
  await withReport(browser, `${suite.report(1)}#scenario=late`, async (page) => {
    assert.ok((await differingLanes(page)).includes("blends"));
    await goTo(page, 30);
    assert.deepEqual(await readings(page, "blend"), ["0.2 s linear", "0.2 s cubic"]);
  });
  await withReport(browser, `${late.address}#scenario=late`, async (page) => {
    assert.ok(!(await differingLanes(page)).includes("blends"));
  });
});
