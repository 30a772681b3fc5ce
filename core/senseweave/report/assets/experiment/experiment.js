// The report of `senseweave run`.
import { DATA } from "../shared/data.js";
import { colour, percent, unique } from "../shared/format.js";
import { chooser, Disclosure, dot, legend, marked, native, row, scrolling, table } from "../shared/parts.js";
import { h } from "../shared/preact.js";
import { heatMaps, ranked, ranking, shown, showReport, signed, state } from "./standings.js";

Object.assign(state, { system: null, scope: 0, against: DATA.systems.indexOf(DATA.baseline) });

function contributions(change) {
  const bySystem = DATA.systems
    .map((system) => DATA.contributions.filter((each) => each.system === system))
    .filter((rows) => unique(rows.map((each) => each.view)).length > 1);
  if (!bySystem.length) return null;
  const views = unique(bySystem.flat().map((each) => each.view));
  const scopes = unique(bySystem.flat().map((each) => each.name));
  const piece = (each) =>
    h(
      "span",
      {
        title: `${each.view}: ${each.merges} merges`,
        style: { width: `${100 * each.share}%`, background: colour(views.indexOf(each.view)) },
      },
      each.share > 0.08 && percent(each.share),
    );
  const body = h(
    "table",
    { id: "contributions" },
    bySystem.map((rows) =>
      row([
        rows[0].system,
        h("div", { class: "bar" }, rows.filter((each) => each.name === scopes[state.scope]).map(piece)),
      ]),
    ),
  );
  return [
    h("h2", null, "Merges won by each view"),
    h(
      "div",
      { class: "controls" },
      chooser(
        "Words",
        scopes.map((name) => name || "all"),
        state.scope,
        (scope) => change({ scope }),
      ),
      legend(views),
    ),
    body,
  ];
}

function partsOfSpeech() {
  const parts = unique(DATA.perPos.map((each) => `${each.pos} (${each.words})`));
  const line = ({ system }) =>
    row([
      system,
      ...DATA.perPos.filter((each) => each.system === system).map((each) => shown(each[state.metric.name])),
    ]);
  return (
    parts.length > 1 &&
    h(
      "details",
      null,
      h("summary", null, `${state.metric.name} by part of speech`),
      scrolling(
        table(
          ["system", ...parts],
          ranked()
            .filter((each) => each.kind !== "published")
            .map(line),
          { class: "figures" },
        ),
      ),
    )
  );
}

function usages(word) {
  const [mine, theirs] = [word.labels[state.system], word.labels[state.against]];
  const senses = unique(word.gold).sort();
  const order = word.lines
    .map((_, i) => i)
    .sort((a, b) => mine[a] - mine[b] || word.gold[a].localeCompare(word.gold[b]));
  const line = (i) =>
    row([
      mine[i] + 1,
      theirs[i] + 1,
      word.gold[i] &&
        h("span", { style: { whiteSpace: "nowrap" } }, dot(colour(senses.indexOf(word.gold[i]))), word.gold[i]),
      marked(word.lines[i]),
    ]);
  const sampled = word.lines.length < word.size ? ` (a sample of ${word.lines.length} from ${word.size})` : "";
  return scrolling(table(["cluster", "other's", "gold", `usage${sampled}`], order.map(line)));
}

function winsAndLosses(change) {
  const metric = DATA.metrics.indexOf(state.metric);
  const direction = state.metric.direction;
  const tone = (gain) => direction !== 0 && (gain < 0 ? "loss" : gain > 0 && "win");
  state.system ??= DATA.systems.indexOf(
    ranked().find((each) => each.system !== DATA.baseline && each.kind !== "published").system,
  );
  const compared = DATA.words
    .map((word) => {
      const [mine, theirs] = [word.scores[state.system][metric], word.scores[state.against][metric]];
      return { word, mine, theirs, gain: mine == null || theirs == null ? null : (direction || 1) * (mine - theirs) };
    })
    .sort((a, b) => (b.gain ?? 0) - (a.gain ?? 0));
  const widest = Math.max(1e-9, ...compared.map((each) => Math.abs(each.gain ?? 0)));
  const entry = ({ word, mine, theirs, gain }) => {
    const width = (110 * Math.abs(gain ?? 0)) / widest;
    const summary = [
      h("span", null, "▸ ", native(word.name), h("span", { class: "muted" }, ` ${word.pos} ${word.size}`)),
      h("span", null, shown(mine)),
      h("span", { class: "muted" }, shown(theirs)),
      h("span", { class: tone(gain) }, signed(gain)),
      h(
        "svg",
        { viewBox: "0 0 220 12", height: 12, preserveAspectRatio: "none" },
        h("rect", {
          x: gain < 0 ? 110 - width : 110,
          width,
          height: 12,
          fill: tone(gain) === "loss" ? "#b3402a" : colour(0),
        }),
      ),
    ];
    return h(Disclosure, { key: word.name, class: "word", summary, content: () => usages(word) });
  };
  const count = (test) => compared.filter((each) => test(each.gain)).length;
  const record = `${count((gain) => gain > 1e-9)} wins and ${count((gain) => gain < -1e-9)} losses on ${state.metric.name}. `;
  const body = h(
    "div",
    { id: "words" },
    h(
      "p",
      { class: "muted" },
      direction !== 0 && record,
      `Each line gives the system's score, the other's, and the ${direction ? "gain" : "difference"}. Open a word to read its usages.`,
    ),
    compared.map(entry),
  );
  return [
    h("h2", null, direction ? "Wins and losses by word" : "By word"),
    h(
      "div",
      { class: "controls" },
      chooser("System", DATA.systems, state.system, (system) => change({ system })),
      chooser("Against", DATA.systems, state.against, (against) => change({ against })),
    ),
    body,
  ];
}

showReport("Comparison of systems", [ranking, partsOfSpeech, heatMaps, contributions, winsAndLosses]);
