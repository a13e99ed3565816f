// The figures of one column of a chart, under the pointer, a finger or the arrow keys.

const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

function point(figure, column) {
  figure.querySelector(".pointed")?.classList.remove("pointed");
  column.classList.add("pointed");
  figure.querySelector(".readout").textContent = column.textContent;
}

export function readOut(area) {
  area.addEventListener("pointerover", ({ target }) => {
    if (target.matches(".column")) point(target.closest("figure"), target);
  });
  area.addEventListener("keydown", (event) => {
    const figure = event.target.closest("figure");
    if (!figure || !(event.key in STEPS)) return;
    event.preventDefault();
    const columns = [...figure.querySelectorAll(".column")];
    const next = columns.indexOf(figure.querySelector(".pointed")) + STEPS[event.key];
    point(figure, columns[Math.max(0, Math.min(columns.length - 1, next))]);
  });
}
