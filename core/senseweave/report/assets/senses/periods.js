// The senses' shares from period to period, with examples from each.
import { percent, sum, whole } from "../shared/format.js";
import { native, quotation, scrolling } from "../shared/parts.js";
import { html } from "../shared/preact.js";
import { colourOf, isSense, tinted, titled, usageCount } from "./groups.js";

const [LEFT, TOP, HEIGHT] = [70, 12, 200];

function chart(periods, totals, senses) {
  const step = Math.max(90, 560 / (periods.length - 1));
  const x = (column) => LEFT + step * column;
  const y = (share) => TOP + HEIGHT * (1 - share);
  const end = x(periods.length - 1);
  const rule = (share) => html`
    <line class="rule" x1=${LEFT - 20} x2=${end + 20} y1=${y(share)} y2=${y(share)} />
    <text x=${LEFT - 26} y=${y(share) + 4} text-anchor="end">${percent(share)}</text>`;
  const label = (period, column) => html`
    <text class="period" x=${x(column)} y=${y(0) + 20} text-anchor="middle">${period}</text>
    <text x=${x(column)} y=${y(0) + 36} text-anchor="middle">${usageCount(totals[column])}</text>`;
  const curve = (sense) => {
    // A period with no usage of the word has no shares.
    const points = periods.flatMap((period, column) =>
      totals[column] > 0 ? [{ period, column, share: sense.periods[column].count / totals[column] }] : [],
    );
    const point = ({ period, column, share }) => html`
      <circle cx=${x(column)} cy=${y(share)} r="4.5"><title>${sense.name}, ${period}: ${percent(share)}</title></circle>`;
    return html`
      <g fill=${colourOf(sense)} stroke=${colourOf(sense)}>
        <polyline points=${points.map(({ column, share }) => `${x(column)},${y(share)}`).join(" ")} />
        ${points.map(point)}
      </g>`;
  };
  return html`
    <svg id="shares" role="img" aria-label="Each sense's share in each period" width=${end + 60} height=${y(0) + 44}>
      ${[0, 0.25, 0.5, 0.75, 1].map(rule)}${periods.map(label)}${senses.map(curve)}
    </svg>`;
}

export function Periods({ entry, showLines }) {
  const totals = entry.periods.map((_, column) => sum(entry.senses.map((sense) => sense.periods[column].count)));
  const senses = entry.senses.filter(isSense);
  const inPeriod = (sense, period, column) => {
    const { count, examples } = sense.periods[column];
    const open = () => showLines({ groups: [sense.key], facets: new Map([["period", period]]) });
    return html`
      <div class="in-period">
        <h4>${native(period)}</h4>
        ${
          count > 0
            ? html`<button class="link" onClick=${open}>${whole(count)} of ${usageCount(totals[column])} (${percent(count / totals[column])})</button>`
            : html`<span class="muted">None of ${usageCount(totals[column])}</span>`
        }
        ${examples.map((line) => quotation(line))}
      </div>`;
  };
  const card = (sense) => html`
    <section class="card" key=${sense.key} style=${tinted(sense)}>
      <header><h3>${titled(sense)}</h3>${sense.link?.change && html`<span class="flag warning">${sense.link.change} over time</span>`}</header>
      <div class="periods">${entry.periods.map((period, column) => inPeriod(sense, period, column))}</div>
    </section>`;
  return html`
    <p class="muted">Each sense's share of the word's usages in each period.</p>
    <div class="beside">${scrolling(chart(entry.periods, totals, senses))}<div class="key">${senses.map(titled)}</div></div>
    ${senses.map(card)}`;
}
