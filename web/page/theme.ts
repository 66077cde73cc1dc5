// The user's choice of light or dark, which overrides the system's.

const KEY = "passlab.theme";

export function restoreTheme(): void {
  try {
    document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage, the system's choice stands.
  }
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = next === system ? "" : next;
  try {
    localStorage.setItem(KEY, dataset.theme);
  } catch {
    // Without storage, the choice lasts as long as the page.
  }
}
