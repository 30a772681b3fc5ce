// What Python put in the page.
export const DATA = JSON.parse(document.getElementById("data").textContent);
export const LANGUAGE = document.documentElement.dataset.language;
