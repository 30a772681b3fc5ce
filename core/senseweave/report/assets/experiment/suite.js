// The report of `senseweave run` on several data sets.
import { DATA } from "../shared/data.js";
import { row, scrolling, table } from "../shared/parts.js";
import { h } from "../shared/preact.js";
import { heatMaps, lookup, ranked, ranking, result, scoreCell, showReport, systemName } from "./standings.js";

function byDataSet() {
  const sets = DATA.sets.map(([name, rows]) => ({ name, rows, result: lookup(rows) }));
  // An outside system may have answered only some data sets.
  const everyone = new Map([...ranked(), ...sets.flatMap((set) => set.rows)].map((each) => [each.system, each]));
  const line = (each) =>
    row([systemName(each), ...sets.map((set) => scoreCell(set.result(each.system))), scoreCell(result(each.system))], {
      class: each.kind,
    });
  const lines = [...everyone.values()].sort((a, b) => (a.kind === "trivial") - (b.kind === "trivial")).map(line);
  const links = sets.map(({ name }) => h("a", { href: `${encodeURIComponent(name)}/report.html` }, name));
  return [
    h("h2", null, "By data set"),
    h("p", { class: "muted" }, "Each heading opens that data set's own report."),
    scrolling(table(["system", ...links, "all"], lines, { class: "figures", id: "sets" })),
  ];
}

showReport("Comparison across data sets", [byDataSet, ranking, heatMaps]);
