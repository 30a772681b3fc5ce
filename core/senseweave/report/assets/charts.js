// The map of usages and the dendrogram.
const viewColour = (index) => PALETTE[PALETTE.length - 1 - (index % PALETTE.length)];
const leafCount = (word) => 1 + Math.max(...word.usages.map((usage) => usage.leaf));

// Each leaf's group, numbered from 0 by size, when the tree is cut into this many.
function cutGroups(word, count) {
  let groups = Array.from({ length: leafCount(word) }, (_, leaf) => leaf);
  for (const { first, second } of word.branches.slice(0, groups.length - count)) {
    groups = groups.map((group) => (group === groups[second] ? groups[first] : group));
  }
  const sizes = tally(word.usages.map((usage) => groups[usage.leaf])).map(([group]) => group);
  return groups.map((group) => sizes.indexOf(group));
}

function usageMap(word, colourOf) {
  const [width, height] = [460, 400];
  const place = (key, size) => {
    const values = word.usages.map((usage) => usage[key]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (usage) => 10 + (size - 20) * (high > low ? (usage[key] - low) / (high - low) : 0.5);
  };
  const [x, y] = [place("x", width), place("y", height)];
  const caption = h("p", { class: "muted caption" }, "Point at a usage to read it. Near points have similar contexts.");
  const point = (usage) => h("circle", { cx: x(usage), cy: y(usage), r: word.usages.length > 400 ? 3 : 5, fill: colourOf(usage), opacity: 0.7,
    onmouseenter: () => fill(caption, marked(usage.line)) });
  return [h("svg", { id: "map", viewBox: `0 0 ${width} ${height}`, class: "chart" }, word.usages.map(point)), caption];
}

function dendrogram(word, cut, colourOf) {
  const leaves = leafCount(word);
  const views = unique(word.branches.map((branch) => branch.view)).sort();
  const lists = Array.from({ length: leaves }, (_, leaf) => [leaf]);
  for (const { first, second } of word.branches) lists[first].push(...lists[second].splice(0));
  const order = lists.flat();
  const x = (step) => 96 + (354 * step) / (word.branches.length + 0.5);
  const y = (leaf) => 8 + (384 * (order.indexOf(leaf) + 0.5)) / leaves;
  const tips = lists.map((_, leaf) => [x(0), y(leaf)]);
  const lines = word.branches.map(({ first, second, view, score }, step) => {
    const [[x1, y1], [x2, y2]] = [tips[first], tips[second]];
    tips[first] = [x(step + 1), (y1 + y2) / 2];
    return h("path", { d: `M${x1} ${y1}H${x(step + 1)}V${y2}H${x2}`, fill: "none", stroke: viewColour(views.indexOf(view)), "stroke-width": 1.5 },
      h("title", null, `${view}: ${score}`));
  });
  const members = order.map((leaf) => word.usages.filter((usage) => usage.leaf === leaf));
  const largest = Math.max(...members.map((each) => each.length));
  const bars = order.map((leaf, row) => {
    const width = 3 + 60 * Math.sqrt(members[row].length / largest);
    return h("g", null, h("title", null, members[row][0].line.join("")),
      h("rect", { x: 94 - width, y: y(leaf) - 3.5, width, height: 7, fill: tally(members[row].map(colourOf))[0][0] }),
      h("text", { x: 91 - width, y: y(leaf) + 3, "text-anchor": "end", "font-size": 9, fill: "#5d6778" }, String(members[row].length)));
  });
  const at = x(leaves - cut + 0.5);
  return [h("svg", { id: "tree", viewBox: "0 0 460 400", class: "chart" }, lines, bars,
    cut != null && h("line", { x1: at, x2: at, y1: 0, y2: 400, stroke: "#1d2430", "stroke-dasharray": "4 3" })), legend(views.map((view) => view || "all views"), viewColour)];
}
