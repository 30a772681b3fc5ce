// What the reports of one data set and of several share: the ranking, and the heat maps.
import { DATA } from "../shared/data.js";
import { colour, fixed, unique } from "../shared/format.js";
import { chooser, row, scrolling, table } from "../shared/parts.js";
import { h, html, show } from "../shared/preact.js";

export const state = { metric: DATA.metrics.find((each) => each.name === DATA.firstMetric) };
export const lookup = (rows) => {
  const results = new Map(rows.map((each) => [JSON.stringify([each.system, each.metric]), each]));
  return (system, metric = state.metric.name) => results.get(JSON.stringify([system, metric]));
};
export const result = lookup(DATA.comparisons);
export const shown = (value) => fixed(value, state.metric.digits);
export const signed = (value) => (value > 0 ? "+" : "") + shown(value);
export const ranked = () => state.metric.ranked.map((system) => result(system));
export const systemName = (each) => [
  each.system,
  each.kind !== "system" && [" ", h("span", { class: "tag" }, each.kind)],
];
export const scoreCell = (each) => (each ? [h("b", null, shown(each.score)), each.significant && "†"] : "–");

export function ranking() {
  const rows = ranked();
  const ends = rows.flatMap((each) => [each.low, each.high, each.score]).filter((value) => value != null);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const x = (value) => 6 + (188 * (value - low)) / (high - low || 1);
  const reference = result(DATA.baseline).score;
  const plot = (each) => {
    const ink = each.kind === "trivial" ? "#8a93a1" : colour(0);
    return h(
      "svg",
      { width: 200, height: 18, class: "wide" },
      reference != null && h("line", { x1: x(reference), x2: x(reference), y1: 0, y2: 18, stroke: "#9aa4b2" }),
      each.low != null &&
        h("line", { x1: x(each.low), x2: x(each.high), y1: 9, y2: 9, stroke: ink, "stroke-width": 2 }),
      each.score != null && h("circle", { cx: x(each.score), cy: 9, r: 4, fill: ink }),
    );
  };
  const isTested = (each) => each.p != null;
  const places = (systems) => systems.map((system) => state.metric.ranked.indexOf(system) + 1).sort((a, b) => a - b);
  const ranks = state.metric.direction !== 0;
  const columns = [
    ["system", (each, place) => [ranks && h("span", { class: "muted" }, `${place + 1}. `), systemName(each)]],
    [state.metric.name, scoreCell],
    ["", plot],
    [
      "95% interval",
      (each) => each.low != null && h("span", { class: "muted" }, `${shown(each.low)} to ${shown(each.high)}`),
    ],
    [
      "difference",
      (each) => (each.system === DATA.baseline ? "baseline" : each.difference != null && signed(each.difference)),
    ],
    ranks && ["p (Holm)", (each) => isTested(each) && (each.p < 0.001 ? "<0.001" : fixed(each.p))],
    ranks && ["won–lost", (each) => isTested(each) && `${each.wins}–${each.losses}`],
    ranks && ["clusters", (each) => fixed(result(each.system, "clusters").score, 1)],
    rows.some((each) => each.published != null) && ["published", (each) => shown(each.published)],
    state.metric.beaten.some((each) => each.length) && [
      "beats",
      (_, place) => places(state.metric.beaten[place]).join(" "),
    ],
  ].filter(Boolean);
  const line = (each, place) =>
    row(
      columns.map(([, cell]) => cell(each, place)),
      { class: `${each.kind} ${each.system === DATA.baseline ? "baseline" : ""}` },
    );
  const note = ranks
    ? "Trivial baselines ignore the usages, and are listed last. “Beats” lists the systems that one is significantly better than, in tests of all pairs."
    : "Neither more nor less is better here, so nothing is ranked or tested.";
  return [
    h("h2", null, ranks ? "Ranking" : "Systems"),
    h("p", { class: "muted" }, note),
    scrolling(
      table(
        columns.map(([heading]) => heading),
        rows.map(line),
        { class: "figures", id: "ranking" },
      ),
    ),
  ];
}

export function heatMaps() {
  const merit = (score) => (state.metric.direction || 1) * score;
  const values = DATA.heatMaps
    .flat()
    .map((cell) => result(cell.system).score)
    .filter((score) => score != null)
    .map(merit);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const square = (cell) => {
    const score = cell && result(cell.system).score;
    if (score == null) return h("td", null, "–");
    const heat = (merit(score) - low) / (high - low || 1);
    const style = { background: `hsl(212 65% ${95 - 60 * heat}%)`, color: heat > 0.65 ? "#fff" : "inherit" };
    return h("td", { style, title: cell.system }, shown(score));
  };
  const map = (cells) => {
    const combiners = unique(cells.map((cell) => cell.combiner));
    const line = (normalizer) =>
      h(
        "tr",
        null,
        h("th", null, normalizer),
        combiners.map((combiner) =>
          square(cells.find((cell) => cell.normalizer === normalizer && cell.combiner === combiner)),
        ),
      );
    return scrolling(
      DATA.heatMaps.length > 1 && h("p", { class: "muted" }, `Otherwise as ${cells[0].system}`),
      table(["", ...combiners], unique(cells.map((cell) => cell.normalizer)).map(line), { class: "heat" }),
    );
  };
  return (
    DATA.heatMaps.length > 0 && [
      h("h2", null, "Normalizer by combiner"),
      h("div", { class: "tiles" }, DATA.heatMaps.map(map)),
    ]
  );
}

// Each section is given a function that changes the state.
export function showReport(title, sections) {
  const change = (changes) => {
    Object.assign(state, changes);
    showReport(title, sections);
  };
  const names = DATA.metrics.map((each) => each.name);
  const choose = (chosen) => change({ metric: DATA.metrics[chosen] });
  show(html`
    <main>
      <h1>${title}</h1>
      <p class="muted">${DATA.caption}</p>
      <div class="controls sticky">${chooser("Metric", names, DATA.metrics.indexOf(state.metric), choose)}</div>
      ${sections.map((section) => html`<div>${section(change)}</div>`)}
      <h2>How this was made</h2>
      <details><summary>Resolved spec, data hashes and versions</summary><pre>${DATA.spec}</pre></details>
    </main>`);
}
