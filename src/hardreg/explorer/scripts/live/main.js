import { App, pageData } from "../views/app.js";
import { offerThemes } from "../views/theme.js";
import { Workbench } from "./workbench.js";

const data = pageData();
data.exhibits = data.histories.map(({ exhibit }, at) => ({
  ...exhibit,
  example: data.examples[at],
}));
const workbenches = new Map();

const app = new App(data, (index, exhibit) => {
  if (!workbenches.has(index))
    workbenches.set(index, new Workbench(data, index, (shown) => app.replace(index, shown)));
  return workbenches.get(index).around(exhibit);
});

offerThemes();
app.start();
