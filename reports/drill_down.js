// One method on one dataset: its plot, worst disagreements and unscored pairs. Every figure comes ready from SQL.

const pairLabel = (word1, word2) => `${word1} – ${word2}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const thousands = (count) => count.toLocaleString("en");
// With fixed decimals a column's points line up, unless that would hide a number's size.
const aligned = (value, decimals) =>
  value === 0 || (Math.abs(value) >= 0.001 && Math.abs(value) < 1e6)
    ? value.toFixed(decimals).replace("-", "−")
    : value?.toExponential(1).replaceAll("-", "−") ?? "–";
const sqlText = (text) => `'${text.replaceAll("'", "''")}'`;

// Each list's row, from the columns of its query to the cells of its table.
const CELLS = {
  misses: ([word1, word2, gold, score, goldPlace, scorePlace]) =>
    [pairLabel(word1, word2), aligned(gold, 2), aligned(score, 3), percent(goldPlace), percent(scorePlace)],
  reasons: ([reason, pairs]) => [reason, thousands(pairs)],
  unscored: ([row, word1, word2, gold, reason]) => [row, pairLabel(word1, word2), aligned(gold, 2), reason],
};

const unpacked = new Map();

function unpack(dataset) {
  if (!unpacked.has(dataset)) {
    const packed = all("script[data-dataset]").find((script) => script.dataset.dataset === dataset).textContent;
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    unpacked.set(dataset, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return unpacked.get(dataset);
}

// As for the page's other files: an apostrophe keeps text from running as a formula, and Excel needs the mark.
function csvAddress(rows) {
  const field = (value) =>
    typeof value === "string" ? `"${value.replace(/^(\s*[=+@-]|[\t\r\n])/, "'$1").replaceAll('"', '""')}"` : value;
  const text = rows.map((row) => `${row.map(field).join(",")}\n`).join("");
  return `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${text}`)}`;
}

function fillList(list, rows, method, dataset) {
  const headings = all("thead th", list);
  const tableRows = rows.map(CELLS[list.dataset.list]).map((texts) => {
    const row = element("tr");
    texts.forEach((text, at) => row.append(element("td", { textContent: text, className: headings[at].className })));
    return row;
  });
  list.hidden = !rows.length;
  one("tbody", list).replaceChildren(...tableRows);
  one("a[download]", list).href = csvAddress([list.dataset.columns.split(", "), ...rows]);
  one(".chosen", list).textContent = `method = ${sqlText(method)} and dataset = ${sqlText(dataset)}`;
}

// The worst disagreements come last, to lie on top, and are there even if the sample missed them.
function pointsOf(pairs, run) {
  const misses = run.misses.map(([word1, word2, x, y]) => ({ x, y, label: pairLabel(word1, word2), isMiss: true }));
  const { word1, word2, gold } = pairs;
  const points = run.scores.map((y, row) => ({ x: gold[row], y, label: pairLabel(word1[row], word2[row]) }));
  const isListed = (point) =>
    misses.some((miss) => miss.label === point.label && shortNumber(miss.x) === shortNumber(point.x));
  return [...points.filter((point) => point.y !== null && !isListed(point)), ...misses];
}

function summaryOf(method, dataset, unscored) {
  const row = all("tbody tr", heatMap).find((each) => each.dataset.method === method);
  const heading = all("th[data-dataset]", heatMap).find((each) => each.dataset.dataset === dataset);
  const { dataset: figures, title: reason } = row.cells[heading.cellIndex];
  const fit = `Spearman ${figures.spearman}, Pearson ${figures.pearson}${reason && ` (${reason})`}`;
  const fewGaps = ["Every pair is scored", "One pair is unscored"];
  const gaps = fewGaps[unscored] ?? `${thousands(unscored)} pairs are unscored`;
  return `${method} on ${dataset}: ${fit}. ${gaps}.`;
}

async function showPairs() {
  const [method, dataset] = [one("#drill-method").value, one("#drill-dataset").value];
  const { pairs, runs } = await unpack(dataset);
  // Another choice may have been made while this one was being unpacked.
  if (method !== one("#drill-method").value || dataset !== one("#drill-dataset").value) return;
  const run = runs.find((each) => each.method === method);
  one("#drill-results").hidden = !run;
  if (!run) {
    one("#drill-summary").textContent = `${method} was not run on ${dataset}.`;
    return;
  }
  const unscored = run.reasons.reduce((total, [, count]) => total + count, 0);
  one("#drill-summary").textContent = summaryOf(method, dataset, unscored);
  one("#unscored-count").textContent = unscored > run.unscored.length ? `the first ${run.unscored.length}` : "";
  for (const list of all("[data-list]")) fillList(list, run[list.dataset.list], method, dataset);
  const points = pointsOf(pairs, run);
  one(".scatter").hidden = !points.length;
  if (points.length) drawScatter(one("#scatter"), points);
}

function choosePairs(method, dataset) {
  one("#drill-method").value = method;
  one("#drill-dataset").value = dataset;
  showPairs();
}

if (one("#pairs")) {
  for (const select of all("#pairs select")) select.addEventListener("change", showPairs);
  for (const link of all("a[data-method]")) {
    link.addEventListener("click", () => choosePairs(link.dataset.method, link.dataset.dataset));
  }
  heatMap.addEventListener("click", ({ target }) => {
    const cell = target.closest("td.shaded");
    if (!cell) return;
    choosePairs(cell.parentElement.dataset.method, heatMap.rows[0].cells[cell.cellIndex].dataset.dataset);
    one("#pairs").scrollIntoView();
  });
  addEventListener("resize", showPairs);
  showPairs();
}
