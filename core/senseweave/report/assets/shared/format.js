// Numbers, colours and lists, as every page writes them.
const PALETTE = [
  "#1f6fb2",
  "#c2620a",
  "#27804f",
  "#c23b55",
  "#7a54b8",
  "#8a6238",
  "#0c7f8c",
  "#b2489a",
  "#71780e",
  "#46566e",
];

export const colour = (index) => PALETTE[((index % PALETTE.length) + PALETTE.length) % PALETTE.length];
export const fixed = (value, digits = 3) => (value == null ? "–" : value.toFixed(digits));
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const whole = (count) => count.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;
export const folded = (text) => text.normalize("NFKC").toLowerCase();
export const unique = (values) => [...new Set(values)];
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

// [value, count] pairs, commonest first.
export function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
