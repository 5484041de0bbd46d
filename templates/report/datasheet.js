// Colours the heat map's links for the chosen load.
const selector = document.getElementById("load");
selector?.addEventListener("change", () => {
  const chosen = selector.selectedOptions[0].dataset;
  const colours = selector.dataset.colours.split(",");
  const percentages = chosen.use.split(",").map(Number);
  document.getElementById("remark").textContent = chosen.remark;
  for (const link of document.querySelectorAll("#heat [data-link]")) {
    const used = percentages[link.dataset.link];
    link.setAttribute("color", colours[used]);
    link.setAttribute("stroke-width", 1.5 + 0.03 * used);
    const tip = link.querySelector("title");
    tip.textContent = tip.textContent.replace(/[\d.]+%$/, `${used}%`);
  }
});
