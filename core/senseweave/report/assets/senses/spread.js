// How the groups are spread over the documents' attributes, such as genre or year.
import { percent, sum, whole } from "../shared/format.js";
import { native, scrolling, table } from "../shared/parts.js";
import { html } from "../shared/preact.js";
import { titled } from "./groups.js";

export function Spread({ entry, showLines }) {
  const tableOf = ({ name, values, counts }) => {
    const totals = values.map((_, column) => sum(counts.map((own) => own[column])));
    const cell = (sense, count, column) => {
      const share = count / totals[column];
      const open = () => showLines({ groups: [sense.key], facets: new Map([[name, values[column]]]) });
      return html`
        <td style=${{ background: `rgb(31 111 178 / ${0.4 * share})` }} title="${percent(share)} of the usages in ${values[column]}">
          ${count > 0 && html`<button class="link" onClick=${open}>${whole(count)}</button>`}
        </td>`;
    };
    const rows = entry.senses.map(
      (sense, row) =>
        html`<tr><td>${titled(sense)}</td>${counts[row].map((count, column) => cell(sense, count, column))}</tr>`,
    );
    return html`<h2>By ${native(name)}</h2>${scrolling(table(["", ...values.map((value) => native(value))], rows, { class: "spread" }))}`;
  };
  return html`
    <p class="muted">The number of usages. A darker cell has more of its column. Choose one to read its lines.</p>
    ${entry.spread.map(tableOf)}`;
}
