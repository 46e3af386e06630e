// Makes suites and reports with the program under test, and opens them in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = path.resolve(process.env.GAITKEEPER ?? path.join(ROOT, "build/release/gaitkeeper"));

export class Suite {
  constructor() {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "gaitkeeper-report-"));
    process.on("exit", () => fs.rmSync(this.folder, { recursive: true }));
  }

  /**
   * @param {number} status The exit status that it must give.
   * @param {...string} words
   */
  run(status, ...words) {
    const result = spawnSync(PROGRAM, words, { cwd: this.folder, encoding: "utf8" });
    assert.equal(result.status, status, `${result.error ?? ""}${result.stdout}${result.stderr}`);
    return result.stdout;
  }

  /**
   * @param {string} name Below scenarios/.
   * @param {string} text
   */
  write(name, text) {
    const file = path.join(this.folder, "scenarios", name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }

  /**
   * @param {string} name
   * @param {string | RegExp} old
   * @param {string} replacement
   */
  edit(name, old, replacement) {
    const text = fs.readFileSync(path.join(this.folder, "scenarios", name), "utf8");
    assert.notEqual(text.replace(old, replacement), text, `${name} has no ${old}`);
    this.write(name, text.replace(old, replacement));
  }

  /**
   * @param {number} status
   * @param {...string} paths
   * @returns {string} The report's address.
   */
  report(status, ...paths) {
    this.run(status, "run", ...paths, "--html", "report.html");
    return pathToFileURL(path.join(this.folder, "report.html")).href;
  }
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/**
 * Opens a report with no network. Any error, dialog or further request fails the test.
 * @param {import("playwright-core").Browser} browser
 * @param {string} address
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function withReport(browser, address, use, options) {
  const viewport = { width: 1440, height: 900 };
  const page = await browser.newPage({ viewport, offline: true, ...options });
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error.stack)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(problems, []);
  }
}
