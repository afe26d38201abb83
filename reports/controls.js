// Tabs, sorting, filtering and copying. The page reads without them.
"use strict";

document.documentElement.classList.add("scripts");

const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const numberIn = (text) => parseFloat(text.replace("−", "-").replace(/[<,]/g, ""));

function addTabs(group) {
  const tabs = all(":scope > .tab", group);
  const buttons = tabs.map((tab) => element("button", { textContent: one("h3", tab).textContent }));
  const show = (chosen) =>
    tabs.forEach((tab, index) => {
      tab.classList.toggle("away", index !== chosen);
      buttons[index].setAttribute("aria-pressed", index === chosen);
    });
  buttons.forEach((button, index) => button.addEventListener("click", () => show(index)));
  const bar = element("div", { className: "switch" });
  bar.append(...buttons);
  group.prepend(bar);
  show(0);
}

// By the column that the headings mark. Cells without a number go last, whichever way it runs.
function sortRows(table) {
  const heading = one("th[aria-sort]", table);
  if (!heading) return;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  const textOf = (row) => row.cells[heading.cellIndex]?.textContent ?? "";
  // A shaded cell holds its value first, then its coverage.
  const valueOf = (row) => numberIn(row.cells[heading.cellIndex]?.firstChild?.textContent ?? "");
  const byText = (a, b) => sign * textOf(a).localeCompare(textOf(b), "en", { numeric: true });
  const byValue = (a, b) => isNaN(valueOf(a)) - isNaN(valueOf(b)) || sign * (valueOf(a) - valueOf(b)) || 0;
  const body = table.tBodies[0];
  body.append(...[...body.rows].sort(heading.classList.contains("text") ? byText : byValue));
}

function addSorting(table) {
  for (const heading of all("thead th:not([data-unsorted])", table)) {
    const button = element("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const first = heading.dataset.first ?? (heading.classList.contains("text") ? "ascending" : "descending");
      const order = { ascending: "descending", descending: "ascending" }[heading.getAttribute("aria-sort")] ?? first;
      one("th[aria-sort]", table)?.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", order);
      sortRows(table);
    });
  }
}

function showMetric(table, metric) {
  for (const cell of all("td.shaded", table)) {
    const text = cell.dataset[metric];
    cell.firstChild.textContent = text;
    cell.style.setProperty("--v", isNaN(numberIn(text)) ? "" : numberIn(text));
  }
  sortRows(table);
}

// A filter matches a name, or a method's class or a dataset's kind.
function filterHeatMap(table) {
  const matches = (input, ...texts) =>
    texts.some((text) => text.toLowerCase().includes(input.value.trim().toLowerCase()));
  const rows = all("tbody tr", table);
  const headings = all("th[data-dataset]", table);
  for (const row of rows) row.hidden = !matches(one("#method-filter"), row.dataset.method, row.dataset.group);
  for (const { dataset, cellIndex } of headings) {
    const hidden = !matches(one("#dataset-filter"), dataset.dataset, dataset.group);
    for (const row of table.rows) row.cells[cellIndex].hidden = hidden;
  }
  one("#no-match").hidden = [rows, headings].every((items) => items.some((item) => !item.hidden));
}

function addCopying(block) {
  const button = element("button", { className: "copy", textContent: "Copy" });
  button.addEventListener("click", async () => {
    // Where the browser keeps the clipboard to itself, the text is at least selected.
    getSelection().selectAllChildren(block);
    try {
      await navigator.clipboard.writeText(block.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
  block.after(button);
}

all(".tabs").forEach(addTabs);
all("table.sortable").forEach(addSorting);
all(".copyable").forEach(addCopying);
addEventListener("beforeprint", () => all(".cards details, .unranked").forEach((details) => (details.open = true)));

const heatMap = one("#heat_map table");
for (const input of all("input[name=metric]")) input.addEventListener("change", () => showMetric(heatMap, input.value));
for (const input of all("#heat_map input[type=search]")) input.addEventListener("input", () => filterHeatMap(heatMap));
