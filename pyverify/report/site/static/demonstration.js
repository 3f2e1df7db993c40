// Shows the frame that the sliders select. Python computed every frame; there is no mathematics here.
const { frames, shared } = JSON.parse(document.getElementById("frames").textContent);
const root = document.querySelector(".demonstration");
const sliders = [...root.querySelectorAll("input")];
const charts = root.querySelector(".charts");

function show() {
  for (const slider of sliders) {
    const text = JSON.parse(slider.dataset.values)[slider.value];
    slider.parentElement.querySelector("output").textContent = text;
    slider.setAttribute("aria-valuetext", text);
  }
  const frame = frames[sliders.map((slider) => slider.value).join()];
  root.querySelector(".facts").innerHTML = shared[frame.facts];
  while (charts.children.length > frame.charts.length) charts.lastChild.remove();
  while (charts.children.length < frame.charts.length) charts.append(document.createElement("figure"));
  frame.charts.forEach((key, index) => {
    const { title, note, data, layout } = structuredClone(shared[key]);
    const figure = charts.children[index];
    if (!figure.firstChild) figure.append(...["figcaption", "div", "p"].map((tag) => document.createElement(tag)));
    const [caption, plot, cutOff] = figure.children;
    caption.innerHTML = title;
    cutOff.innerHTML = note;
    plot.style.height = `${layout.height}px`;
    Plotly.react(plot, data, layout, { responsive: true, staticPlot: true });
  });
}

for (const button of root.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    button.parentElement.querySelector("input").stepUp(button.dataset.step);
    show();
  });
}
root.addEventListener("input", show);
window.addEventListener("pageshow", show);
