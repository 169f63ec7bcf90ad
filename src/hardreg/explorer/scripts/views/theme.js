import { recall, remember } from "./remembered.js";

/** The page follows the system, until the reader uses the switch. */
export function offerThemes() {
  const { dataset } = document.documentElement;
  dataset.theme = recall("localStorage", "theme") ?? "";
  document.getElementById("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
    remember("localStorage", "theme", dataset.theme);
  });
}
