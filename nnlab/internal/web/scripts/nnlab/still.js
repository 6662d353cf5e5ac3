// Only a browser can draw a go-echarts chart of the user's own. In JupyterLab it leaves a picture
// in the output, which is saved with the notebook and shows wherever no script runs, as on paper.

/**
 * @param {HTMLElement} still the output's static form
 * @param {{width: number, height: number, alt: string}} data
 * @param {any} echarts
 * @param {(chart: any) => void} draw
 */
function keepStill(still, { width, height, alt }, echarts, draw) {
  /** @param {Iterable<any>} widgets of JupyterLab */
  const placeAmong = (widgets) => [...widgets].findIndex((widget) => widget.node.contains(still));
  const panels = [...(Reflect.get(window, "jupyterapp")?.shell.widgets("main") ?? [])];
  const cells = panels[placeAmong(panels)]?.content?.widgets ?? [];
  const area = cells[placeAmong(cells)]?.outputArea;
  if (!area || still.querySelector("img")) return;

  const chart = echarts.init(element("div", ""), null, { width, height });
  draw(chart);
  const src = chart.getDataURL({ pixelRatio: 2, backgroundColor: "#fff" });
  chart.dispose();
  const picture = Object.assign(element("img", ""), { src, alt, width });
  picture.style.maxWidth = "100%";

  const place = placeAmong(area.widgets);
  const output = area.model.get(place);
  const saved = Object.assign(element("template", ""), { innerHTML: output.data["text/html"] });
  const stills = '[data-nnlab-widget="echarts"] > :first-child';
  const number = [...area.widgets[place].node.querySelectorAll(stills)].indexOf(still);
  saved.content.querySelectorAll(stills)[number].replaceChildren(picture);
  output.setData({ data: { ...output.data, "text/html": saved.innerHTML } });
}
