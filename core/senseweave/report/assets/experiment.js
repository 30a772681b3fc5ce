// The report of `senseweave run`.
const state = { metric: DATA.firstMetric, system: null, against: DATA.systems.indexOf(DATA.baseline) };
const results = new Map(DATA.comparisons.map((each) => [JSON.stringify([each.system, each.metric]), each]));
const result = (system, metric = state.metric) => results.get(JSON.stringify([system, metric]));
const direction = () => (DATA.lowerIsBetter.includes(state.metric) ? -1 : 1);
const signed = (value) => (value == null ? "–" : (value > 0 ? "+" : "") + value.toFixed(3));
const merit = (value) => (value == null ? -1e9 : direction() * value);
const ranked = () => DATA.systems.map((system) => result(system)).sort((a, b) => merit(b.score) - merit(a.score));

function ranking() {
  const rows = ranked();
  const ends = rows.flatMap((each) => [each.low, each.high, each.score]).filter((value) => value != null);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const x = (value) => 6 + (228 * (value - low)) / (high - low || 1);
  const reference = result(DATA.baseline).score;
  const hasPublished = rows.some((each) => each.published != null);
  const plot = (each) =>
    h("svg", { width: 240, height: 18, style: "display:block" },
      reference != null && h("line", { x1: x(reference), x2: x(reference), y1: 0, y2: 18, stroke: "#9aa4b2" }),
      each.low != null && h("line", { x1: x(each.low), x2: x(each.high), y1: 9, y2: 9, stroke: colour(0), "stroke-width": 2 }),
      each.score != null && h("circle", { cx: x(each.score), cy: 9, r: 4, fill: colour(0) }));
  const line = (each) => {
    const isBaseline = each.system === DATA.baseline;
    return row([
      each.system,
      [h("b", null, fixed(each.score)), each.significant && "†"],
      plot(each),
      h("span", { class: "muted" }, `${fixed(each.low)} to ${fixed(each.high)}`),
      isBaseline ? "baseline" : signed(each.difference),
      isBaseline ? "" : each["p-holm"] != null && each["p-holm"] < 0.001 ? "<0.001" : fixed(each["p-holm"]),
      isBaseline ? "" : `${each.wins}–${each.losses}`,
      fixed(result(each.system, "clusters").score, 1),
      ...(hasPublished ? [fixed(each.published)] : []),
    ], { class: isBaseline && "baseline" });
  };
  const headings = ["system", state.metric, "", "95% interval", "difference", "p (Holm)", "won–lost", "clusters"];
  return [h("h2", null, "Ranking"), h("div", { class: "scroll" },
    table([...headings, ...(hasPublished ? ["published"] : [])], rows.map(line), { class: "figures", id: "ranking" }))];
}

function heatMaps() {
  const values = DATA.heatMaps.flat().map((cell) => merit(result(cell.system).score)).filter((value) => value > -1e9);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const square = (cell) => {
    const score = cell && result(cell.system).score;
    if (score == null) return h("td", null, "–");
    const heat = (merit(score) - low) / (high - low || 1);
    const style = `background:hsl(212 65% ${95 - 60 * heat}%);color:${heat > 0.65 ? "#fff" : "inherit"}`;
    return h("td", { style, title: cell.system }, fixed(score));
  };
  const map = (cells) => {
    const combiners = unique(cells.map((cell) => cell.combiner));
    const line = (normalizer) => h("tr", null, h("th", null, normalizer),
      combiners.map((combiner) => square(cells.find((cell) => cell.normalizer === normalizer && cell.combiner === combiner))));
    return h("div", { class: "scroll" }, DATA.heatMaps.length > 1 && h("p", { class: "muted" }, `Otherwise as ${cells[0].system}`),
      table(["", ...combiners], unique(cells.map((cell) => cell.normalizer)).map(line), { class: "heat" }));
  };
  return DATA.heatMaps.length > 0 && [h("h2", null, "Normalizer by combiner"), h("div", { class: "tiles" }, DATA.heatMaps.map(map))];
}

function contributions() {
  const bySystem = DATA.systems.map((system) => DATA.contributions.filter((each) => each.system === system))
    .filter((rows) => unique(rows.map((each) => each.view)).length > 1);
  if (!bySystem.length) return null;
  const views = unique(bySystem.flat().map((each) => each.view));
  const scopes = unique(bySystem.flat().map((each) => each.name));
  const piece = (each) => h("span", { title: `${each.view}: ${each.merges} merges`,
    style: `width:${100 * each.share}%;background:${colour(views.indexOf(each.view))}` }, each.share > 0.08 && percent(each.share));
  const body = h("div");
  const show = (scope) => fill(body, h("table", { id: "contributions" }, bySystem.map((rows) =>
    row([rows[0].system, h("div", { class: "bar" }, rows.filter((each) => each.name === scopes[scope]).map(piece))]))));
  show(0);
  return [h("h2", null, "Merges won by each view"),
    h("div", { class: "controls" }, chooser("Words", scopes.map((name) => name || "all"), 0, show), legend(views)), body];
}

function partsOfSpeech() {
  const parts = unique(DATA.perPos.map((each) => `${each.pos} (${each.words})`));
  const line = ({ system }) => row([system, ...DATA.perPos.filter((each) => each.system === system).map((each) => fixed(each[state.metric]))]);
  return parts.length > 1 && h("details", null, h("summary", null, `${state.metric} by part of speech`),
    table(["system", ...parts], ranked().map(line), { class: "figures" }));
}

function usages(word) {
  const [mine, theirs] = [word.labels[state.system], word.labels[state.against]];
  const senses = unique(word.gold).sort();
  const order = word.lines.map((_, i) => i).sort((a, b) => mine[a] - mine[b] || word.gold[a].localeCompare(word.gold[b]));
  const line = (i) => row([mine[i] + 1, theirs[i] + 1,
    word.gold[i] && h("span", { style: "white-space:nowrap" }, dot(colour(senses.indexOf(word.gold[i]))), word.gold[i]), marked(word.lines[i])]);
  const sampled = word.lines.length < word.size ? ` (a sample of ${word.lines.length} from ${word.size})` : "";
  return table(["cluster", "other's", "gold", `usage${sampled}`], order.map(line));
}

function winsAndLosses() {
  const body = h("div", { id: "words" });
  const metric = DATA.metrics.indexOf(state.metric);
  const show = (change) => {
    Object.assign(state, change);
    const compared = DATA.words.map((word) => {
      const [mine, theirs] = [word.scores[state.system][metric], word.scores[state.against][metric]];
      return { word, mine, theirs, gain: mine == null || theirs == null ? null : direction() * (mine - theirs) };
    }).sort((a, b) => (b.gain ?? 0) - (a.gain ?? 0));
    const widest = Math.max(1e-9, ...compared.map((each) => Math.abs(each.gain ?? 0)));
    const entry = ({ word, mine, theirs, gain }) => {
      const width = (110 * Math.abs(gain ?? 0)) / widest;
      const open = ({ target }) => target.open && target.children.length === 1 && target.append(usages(word));
      return h("details", { class: "word", ontoggle: open }, h("summary", null,
        h("span", null, "▸ ", native(word.name), h("span", { class: "muted" }, ` ${word.pos} ${word.size}`)),
        h("span", null, fixed(mine)), h("span", { class: "muted" }, fixed(theirs)), h("span", { class: gain < 0 ? "loss" : "win" }, signed(gain)),
        h("svg", { width: 220, height: 12 }, h("rect", { x: gain < 0 ? 110 - width : 110, width, height: 12, fill: gain < 0 ? "var(--bad)" : colour(0) }))));
    };
    const count = (test) => compared.filter((each) => test(each.gain)).length;
    fill(body, h("p", { class: "muted" }, `${count((gain) => gain > 0)} wins and ${count((gain) => gain < 0)} losses on ${state.metric}. `,
      "Each line gives the system's score, the other's, and the gain. Open a word to read its usages."), compared.map(entry));
  };
  state.system ??= DATA.systems.indexOf(ranked().find((each) => each.system !== DATA.baseline).system);
  show({});
  return [h("h2", null, "Wins and losses by word"), h("div", { class: "controls" },
    chooser("System", DATA.systems, state.system, (system) => show({ system })),
    chooser("Against", DATA.systems, state.against, (against) => show({ against }))), body];
}

const content = h("div");
const render = () => fill(content, ranking(), partsOfSpeech(), heatMaps(), contributions(), winsAndLosses());
document.body.append(h("main", null,
  h("h1", null, "Comparison of systems"),
  h("p", { class: "muted" }, DATA.caption),
  h("div", { class: "controls sticky" }, chooser("Metric", DATA.metrics, DATA.metrics.indexOf(state.metric), (chosen) => {
    state.metric = DATA.metrics[chosen];
    render();
  })),
  render(),
  h("h2", null, "How this was made"),
  h("details", null, h("summary", null, "Resolved spec, data hashes and versions"), h("pre", null, DATA.spec))));
