// Text that is edited in place, and saved on Enter or on leaving it.
import { html, useEffect, useLayoutEffect, useRef, useState } from "../shared/preact.js";
import { session } from "./session.js";

// The Enter that settles an input method's text is not ours. Safari shows it only by this key code.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

// `save` resolves to whether the text was saved. Until it is, neither a redraw nor a failure takes it away.
export function Field({ value, save, ...attributes }) {
  const [, redraw] = useState(null);
  const own = useRef({ draft: null, sent: null, hasFailed: false }).current;
  const box = useRef(null);
  const change = (changes) => redraw({ ...Object.assign(own, changes) });
  own.commit = async () => {
    const { draft } = own;
    if (draft === null || draft === own.sent) return;
    own.sent = draft;
    const isSaved = draft.trim() === value || (await save(draft.trim()));
    change({ sent: null, hasFailed: !isSaved, draft: isSaved && own.draft === draft ? null : own.draft });
  };
  useEffect(() => {
    const commit = () => own.commit();
    const isHidden = () => document.hidden && commit();
    document.addEventListener("visibilitychange", isHidden);
    return () => {
      document.removeEventListener("visibilitychange", isHidden);
      commit();
    };
  }, []);
  // The text is set here and not by the template, where a redraw could disturb an input method.
  const text = own.draft ?? value;
  useLayoutEffect(() => {
    if (own.draft === null && box.current.value !== value) box.current.value = value;
  });
  const onKeyDown = (event) => {
    if (isComposing(event)) return;
    if (event.key === "Escape") change({ draft: null, hasFailed: false });
    if (event.key === "Enter") {
      event.preventDefault();
      own.commit();
    }
  };
  return html`
    <span class="field" data-text=${text}>
      <textarea ref=${box} rows="1" aria-invalid=${own.hasFailed} ...${attributes} onKeyDown=${onKeyDown}
        onInput=${({ target }) => change({ draft: target.value })} onBlur=${() => session.isDrawing || own.commit()} />
    </span>`;
}
