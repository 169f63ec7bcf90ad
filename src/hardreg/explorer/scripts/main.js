import { App, pageData } from "./views/app.js";
import { offerThemes } from "./views/theme.js";

offerThemes();
new App(pageData()).start();
