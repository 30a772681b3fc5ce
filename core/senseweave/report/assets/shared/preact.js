// The libraries in vendor/. A string only ever becomes a text node or an attribute's value.
const { preact, preactHooks, htm } = globalThis;

export const h = preact.h;
export const html = htm.bind(preact.h);
export const createContext = preact.createContext;
export const useContext = preactHooks.useContext;
export const useEffect = preactHooks.useEffect;
export const useLayoutEffect = preactHooks.useLayoutEffect;
export const useMemo = preactHooks.useMemo;
export const useRef = preactHooks.useRef;
export const useState = preactHooks.useState;

export const show = (content) => preact.render(content, document.getElementById("page"));
