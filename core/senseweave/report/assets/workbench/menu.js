// A button that opens a list of actions. Unlike a <select>, it does nothing until one is chosen.
import { html, useLayoutEffect, useRef, useState } from "../shared/preact.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1 };
const MARGIN = 8;

// An item has a `label`, and either a function `run` or a further list of `items`.
export function Menu({ label, items, ...attributes }) {
  const [path, setPath] = useState(null);
  const [button, list] = [useRef(null), useRef(null)];
  const shown = (path ?? []).reduce((own, name) => own.find((item) => item?.label === name)?.items ?? [], items);
  useLayoutEffect(() => {
    if (!path) return undefined;
    const { style } = list.current;
    style.translate = "";
    const { left, right } = list.current.getBoundingClientRect();
    style.translate = `${Math.max(MARGIN - left, Math.min(0, document.documentElement.clientWidth - MARGIN - right))}px`;
    list.current.querySelector("button")?.focus();
    list.current.scrollIntoView({ block: "nearest" });
    const closeIfOutside = ({ target }) => button.current.parentNode.contains(target) || setPath(null);
    document.addEventListener("pointerdown", closeIfOutside);
    return () => document.removeEventListener("pointerdown", closeIfOutside);
  }, [path]);
  const close = () => {
    setPath(null);
    button.current.focus();
  };
  const choose = (item) => {
    if (item.items) return setPath([...path, item.label]);
    close();
    return item.run();
  };
  const onKeyDown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape" || event.key === "Tab") close();
    if (!Object.hasOwn(STEPS, event.key)) return;
    event.preventDefault();
    const buttons = [...list.current.querySelectorAll("button")];
    buttons.at((buttons.indexOf(document.activeElement) + STEPS[event.key]) % buttons.length).focus();
  };
  const item = (each) => html`
    <button role="menuitem" tabindex="-1" onClick=${() => choose(each)}>
      <span>${each.label}</span>${each.key && html`<kbd aria-hidden="true">${each.key}</kbd>`}
    </button>`;
  return html`
    <span class="menu">
      <button ref=${button} aria-haspopup="menu" aria-expanded=${Boolean(path)} ...${attributes}
        onClick=${() => setPath(path ? null : [])}>${label}</button>
      ${
        path &&
        html`
        <div role="menu" ref=${list} onKeyDown=${onKeyDown}>
          ${path.length > 0 && html`<p class="muted">${path.at(-1)}</p>`}
          ${shown.filter((each) => each && each.items?.length !== 0).map(item)}
        </div>`
      }
    </span>`;
}
