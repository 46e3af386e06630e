// Starts the page, follows its address and hands out key presses.
import { byId } from "./dom.js";
import { overviewPage } from "./overview.js";
import { scenarioPage } from "./scenario.js";
import { Sidebar } from "./sidebar.js";

class Report {
  constructor() {
    /** @type {Summary} */
    this.summary = JSON.parse(byId("summary").textContent ?? "");
    this.sidebar = new Sidebar(this.summary, byId("list"));
    this.main = byId("page");
    this.filter = /** @type {HTMLInputElement} */ (byId("filter"));
    this.help = /** @type {HTMLDialogElement} */ (byId("keys"));
    /** @type {Page | null} */
    this.page = null;
  }

  start() {
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
    this.setDark(systemIsDark.matches);
    systemIsDark.addEventListener("change", (event) => this.setDark(event.matches));
    byId("theme").addEventListener("click", () => this.toggleTheme());
    byId("show-keys").addEventListener("click", () => this.help.showModal());
    this.filter.addEventListener("input", () => this.sidebar.filter(this.filter.value));
    addEventListener("hashchange", () => this.navigate());
    addEventListener("resize", () => this.page?.draw());
    addEventListener("keydown", (event) => this.press(event));
    this.navigate();
  }

  navigate() {
    const name = new URLSearchParams(location.hash.slice(1)).get("scenario");
    const { scenarios } = this.summary;
    // A report of one scenario has nothing to choose from, and opens on it.
    const index =
      !this.page && scenarios.length === 1
        ? 0
        : scenarios.findIndex((verdict) => verdict.name === name);
    if (index >= 0)
      history.replaceState(
        null,
        "",
        `#${new URLSearchParams({ scenario: scenarios[index].name })}`,
      );
    this.page?.close();
    this.page = index < 0 ? overviewPage(this.summary) : scenarioPage(this.summary, index);
    document.title = `${this.page.title} · gaitkeeper`;
    this.main.replaceChildren(this.page.element);
    this.main.scrollTop = 0;
    this.main.focus();
    this.sidebar.select(index);
    this.page.draw();
  }

  /** @param {boolean} dark */
  setDark(dark) {
    document.documentElement.classList.toggle("dark", dark);
    this.page?.draw();
  }

  toggleTheme() {
    this.setDark(!document.documentElement.classList.contains("dark"));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    // Some layouts type brackets with Alt or AltGr, so those do not make a shortcut of the browser's.
    const modified =
      (event.ctrlKey || event.metaKey || event.altKey) && !(event.altKey && "[]".includes(key));
    if (modified || this.help.open) return;
    if (target === this.filter) {
      if (key === "Enter") this.sidebar.shown()[1]?.click();
      if (key === "Enter" || key === "Escape") this.main.focus();
      return;
    }
    if (key === " " && target instanceof Element && target.closest("button, summary")) return;
    /** @type {Page["keys"]} */
    const keys = {
      j: () => this.sidebar.step(1),
      k: () => this.sidebar.step(-1),
      o: () => this.sidebar.shown()[0].click(),
      t: () => this.toggleTheme(),
      "/": () => this.filter.select(),
      "?": () => this.help.showModal(),
      ...this.page?.keys,
    };
    if (!Object.hasOwn(keys, key)) return;
    event.preventDefault();
    keys[key](event);
  }
}

new Report().start();
