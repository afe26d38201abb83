// The scatter plot of scores against ratings. A point is {x, y, label, isMiss}.

const MARGIN = { left: 56, right: 14, top: 8, bottom: 42 };
const POINTER_REACH = 24;

const shortNumber = (value) => (value === null ? "–" : String(Number(value.toPrecision(4))).replace("-", "−"));

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

// Places values between two pixels, with about six round ticks. Halving keeps the widest ranges finite.
function axis(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const pad = (most / 2 - least / 2) * 0.06 || Math.abs(most) * 0.1 || 1;
  const [low, high] = [least - pad, most + pad];
  const rough = (high / 2 - low / 2) / 3.5;
  const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  const ticks = Array.from({ length: 8 }, (_, count) => (Math.ceil(low / step) + count) * step);
  return {
    ticks: ticks.filter((tick) => tick <= high),
    place: (value) => from + (to - from) * ((value / 2 - low / 2) / (high / 2 - low / 2) || 0),
  };
}

function drawScatter(svg, points) {
  svg.replaceChildren();
  const width = svg.parentElement.clientWidth || 500;
  const height = Math.min(380, Math.round(width * 0.85));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const across = axis(points.map((point) => point.x), left, right);
  const up = axis(points.map((point) => point.y), bottom, top);
  for (const tick of across.ticks) {
    const x = across.place(tick);
    svg.append(shape("line", { x1: x, x2: x, y1: top, y2: bottom }));
    svg.append(shape("text", { x, y: bottom + 13 }, shortNumber(tick)));
  }
  for (const tick of up.ticks) {
    const y = up.place(tick);
    svg.append(shape("line", { x1: left, x2: right, y1: y, y2: y }));
    svg.append(shape("text", { x: left - 7, y, class: "on-left" }, shortNumber(tick)));
  }
  svg.append(shape("text", { x: (left + right) / 2, y: height - 8 }, "Human rating"));
  svg.append(shape("text", { transform: `translate(8 ${(top + bottom) / 2}) rotate(-90)` }, "Score"));

  const isCrowded = points.length > 800;
  svg.style.setProperty("--dot-opacity", isCrowded ? 0.3 : 0.55);
  const dots = points.map((point) => {
    const [cx, cy] = [across.place(point.x), up.place(point.y)];
    const look = point.isMiss ? { r: 5, class: "miss" } : { r: isCrowded ? 2.2 : 3.4 };
    return { ...point, cx, cy, circle: shape("circle", { cx, cy, ...look }) };
  });
  svg.append(...dots.map((dot) => dot.circle));
  // A finger has no hover, and is wider than a dot: the nearest one answers.
  svg.onpointermove = svg.onpointerdown = (event) => showNearest(svg, dots, event);
  svg.onpointerleave = (event) => event.pointerType === "mouse" && showNearest(svg, [], event);
  one("#tooltip").hidden = true;
}

function showNearest(svg, dots, event) {
  const [box, figure] = [svg.getBoundingClientRect(), svg.parentElement.getBoundingClientRect()];
  const tooltip = one("#tooltip");
  const distance = (dot) => Math.hypot(box.left + dot.cx - event.clientX, box.top + dot.cy - event.clientY);
  const near = dots.filter((dot) => distance(dot) < POINTER_REACH).sort((a, b) => distance(a) - distance(b));
  one(".pointed", svg)?.classList.remove("pointed");
  tooltip.hidden = !near.length;
  if (!near.length) return;
  const dot = near[0];
  const hiddenBehind = near.filter((other) => other !== dot && other.cx === dot.cx && other.cy === dot.cy).length;
  dot.circle.classList.add("pointed");
  tooltip.textContent =
    `${dot.label}\nrating ${shortNumber(dot.x)}, score ${shortNumber(dot.y)}` +
    (hiddenBehind ? `\nand ${hiddenBehind} more at this point` : "");
  tooltip.style.left = `${dot.cx + (dot.cx > box.width / 2 ? -10 - tooltip.offsetWidth : 10)}px`;
  tooltip.style.top = `${box.top - figure.top + dot.cy - tooltip.offsetHeight - 8}px`;
}
