// What the reports of one data set and of several share: the ranking, and the heat maps.
const state = { metric: DATA.metrics.find((each) => each.name === DATA.firstMetric) };
const lookup = (rows) => {
  const results = new Map(rows.map((each) => [JSON.stringify([each.system, each.metric]), each]));
  return (system, metric = state.metric.name) => results.get(JSON.stringify([system, metric]));
};
const result = lookup(DATA.comparisons);
const shown = (value) => fixed(value, state.metric.digits);
const signed = (value) => (value > 0 ? "+" : "") + shown(value);
const ranked = () => state.metric.ranked.map((system) => result(system));
const scrolling = (...children) => h("div", { class: "scroll" }, children);
const systemName = (each) => [each.system, each.kind !== "system" && [" ", h("span", { class: "tag" }, each.kind)]];
const scoreCell = (each) => (each ? [h("b", null, shown(each.score)), each.significant && "†"] : "–");

document.head.append(h("style", null, `
  main { overflow-wrap: anywhere; }
  main table { overflow-wrap: normal; }
  .controls label, .tiles > * { max-width: 100%; min-width: 0; }
  .tag { padding: 1px 6px; border-radius: 4px; background: #e4e7ec; color: #48515f; font-size: 12px; }
  tr.trivial { color: #5d6778; }
  tr.trivial b { font-weight: 400; }
  tr:not(.trivial) + tr.trivial td { border-top: 2px solid #b9c2cf; }
  #contributions { width: 100%; max-width: 760px; }
  #contributions td:last-child { width: 60%; }
  #contributions .bar { width: 100%; }
  details.word > summary { grid-template-columns: minmax(0, 14em) repeat(3, 4em) minmax(0, 220px); }
  details.word > summary svg { width: 100%; }
  details.word > summary > span + span { white-space: nowrap; }
  details.word > .scroll { margin: 6px 0 18px 8px; font-size: 14px; }
  details.word td:last-child { min-width: 16em; }
  @media (max-width: 720px) {
    .controls select { max-width: min(18em, 70vw); }
    .figures td:first-child { white-space: normal; min-width: 9.5em; }
    .wide { display: none; }
    .heat td { min-width: 0; }
    details.word > summary { grid-template-columns: minmax(0, 1fr) repeat(3, 3.8em); gap: 4px; }
    details.word th, details.word td { padding: 4px; }
    details.word td:last-child { min-width: 9em; }
    details.word > summary svg { display: none; }
  }`));

function ranking() {
  const rows = ranked();
  const ends = rows.flatMap((each) => [each.low, each.high, each.score]).filter((value) => value != null);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const x = (value) => 6 + (188 * (value - low)) / (high - low || 1);
  const reference = result(DATA.baseline).score;
  const plot = (each) => {
    const ink = each.kind === "trivial" ? "#8a93a1" : colour(0);
    return h("svg", { width: 200, height: 18, class: "wide" },
      reference != null && h("line", { x1: x(reference), x2: x(reference), y1: 0, y2: 18, stroke: "#9aa4b2" }),
      each.low != null && h("line", { x1: x(each.low), x2: x(each.high), y1: 9, y2: 9, stroke: ink, "stroke-width": 2 }),
      each.score != null && h("circle", { cx: x(each.score), cy: 9, r: 4, fill: ink }));
  };
  const isTested = (each) => each.p != null;
  const places = (systems) => systems.map((system) => state.metric.ranked.indexOf(system) + 1).sort((a, b) => a - b);
  const ranks = state.metric.direction !== 0;
  const columns = [
    ["system", (each, place) => [ranks && h("span", { class: "muted" }, `${place + 1}. `), systemName(each)]],
    [state.metric.name, scoreCell],
    ["", plot],
    ["95% interval", (each) => each.low != null && h("span", { class: "muted" }, `${shown(each.low)} to ${shown(each.high)}`)],
    ["difference", (each) => (each.system === DATA.baseline ? "baseline" : each.difference != null && signed(each.difference))],
    ranks && ["p (Holm)", (each) => isTested(each) && (each.p < 0.001 ? "<0.001" : fixed(each.p))],
    ranks && ["won–lost", (each) => isTested(each) && `${each.wins}–${each.losses}`],
    ranks && ["clusters", (each) => fixed(result(each.system, "clusters").score, 1)],
    rows.some((each) => each.published != null) && ["published", (each) => shown(each.published)],
    state.metric.beaten.some((each) => each.length) && ["beats", (each, place) => places(state.metric.beaten[place]).join(" ")],
  ].filter(Boolean);
  const line = (each, place) =>
    row(columns.map(([, cell]) => cell(each, place)), { class: `${each.kind} ${each.system === DATA.baseline ? "baseline" : ""}` });
  const note = ranks
    ? "Trivial baselines ignore the usages, and are listed last. “Beats” lists the systems that one is significantly better than, in tests of all pairs."
    : "Neither more nor less is better here, so nothing is ranked or tested.";
  return [h("h2", null, ranks ? "Ranking" : "Systems"), h("p", { class: "muted" }, note),
    scrolling(table(columns.map(([heading]) => heading), rows.map(line), { class: "figures", id: "ranking" }))];
}

function heatMaps() {
  const merit = (score) => (state.metric.direction || 1) * score;
  const values = DATA.heatMaps.flat().map((cell) => result(cell.system).score).filter((score) => score != null).map(merit);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const square = (cell) => {
    const score = cell && result(cell.system).score;
    if (score == null) return h("td", null, "–");
    const heat = (merit(score) - low) / (high - low || 1);
    const style = `background:hsl(212 65% ${95 - 60 * heat}%);color:${heat > 0.65 ? "#fff" : "inherit"}`;
    return h("td", { style, title: cell.system }, shown(score));
  };
  const map = (cells) => {
    const combiners = unique(cells.map((cell) => cell.combiner));
    const line = (normalizer) => h("tr", null, h("th", null, normalizer),
      combiners.map((combiner) => square(cells.find((cell) => cell.normalizer === normalizer && cell.combiner === combiner))));
    return scrolling(DATA.heatMaps.length > 1 && h("p", { class: "muted" }, `Otherwise as ${cells[0].system}`),
      table(["", ...combiners], unique(cells.map((cell) => cell.normalizer)).map(line), { class: "heat" }));
  };
  return DATA.heatMaps.length > 0 && [h("h2", null, "Normalizer by combiner"), h("div", { class: "tiles" }, DATA.heatMaps.map(map))];
}

function showReport(title, sections) {
  const content = h("div");
  const render = () => fill(content, sections.map((section) => section()));
  const choose = (chosen) => {
    state.metric = DATA.metrics[chosen];
    render();
  };
  document.body.append(h("main", null,
    h("h1", null, title),
    h("p", { class: "muted" }, DATA.caption),
    h("div", { class: "controls sticky" }, chooser("Metric", DATA.metrics.map((each) => each.name), DATA.metrics.indexOf(state.metric), choose)),
    render(),
    h("h2", null, "How this was made"),
    h("details", null, h("summary", null, "Resolved spec, data hashes and versions"), h("pre", null, DATA.spec))));
}
