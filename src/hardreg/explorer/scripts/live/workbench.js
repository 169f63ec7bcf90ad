import { button, html, setChildren } from "../views/dom.js";
import { recall, remember } from "../views/remembered.js";
import { withChanges } from "./changes.js";
import { formView, pasteView } from "./form-view.js";

const EXTENSIONS = { instance: "json", certificate: "json", page: "html" };
const INVITATION = "Change a line and press Enter.";

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The editor beside one exhibit. Each instance that Python accepts is a state to come back to. */
export class Workbench {
  #states;
  #place = 0;
  /** The form that was last sent or shown. Only the answer about it still matters. */
  #latest;
  #requests = 0;
  /** Whether the form holds an edit that Python did not accept. */
  #isRefused = false;

  constructor(data, index, onShow) {
    Object.assign(this, { data, index, onShow });
    this.#states = [{ form: data.forms[index], exhibit: data.exhibits[index] }];
    this.#latest = data.forms[index];
    this.form = formView(() => this.#edit());
    this.form.show(this.#latest);
    this.status = html("div", { class: "status", role: "status" });
    this.undo = button("Undo", () => this.#travel(-1));
    this.redo = button("Redo", () => this.#travel(1));
    const fold = button(
      "Edit",
      () => fold.setAttribute("aria-expanded", !this.element.classList.toggle("editor-folded")),
      { "aria-expanded": true, class: "fold" },
    );
    const saves = Object.keys(EXTENSIONS).map((what) => button(what, () => this.#save(what)));
    this.slot = html("div", { class: "slot" });
    this.element = html(
      "div",
      { class: "workbench" },
      html(
        "aside",
        { class: "editor", "aria-label": "Editor" },
        html("div", { class: "actions" }, fold, this.undo, this.redo),
        this.status,
        html(
          "div",
          { class: "sheet" },
          this.form.element,
          pasteView(data.formats, (form) => this.#submit("paste", form)),
        ),
        html("div", { class: "actions saves" }, "Save", saves),
      ),
      this.slot,
    );
    this.#say(html("p", { class: "hint" }, INVITATION));
    this.#restore();
  }

  around(exhibit) {
    if (this.slot.firstChild !== exhibit) setChildren(this.slot, exhibit);
    return this.element;
  }

  get #state() {
    return this.#states[this.#place];
  }

  get #key() {
    return `${location.pathname} ${this.index}`;
  }

  /** After a reload, the form is as it was left. */
  #restore() {
    const form = recall("sessionStorage", this.#key);
    if (!form) return;
    this.form.show(form);
    this.#edit();
  }

  /** The server's answer, or { error }. */
  async #ask(request) {
    const body = JSON.stringify({ exhibit: this.index, ...request });
    if (new Blob([body]).size > this.data.mostBytes)
      return {
        error: `that is too long: the limit is ${this.data.mostBytes.toLocaleString("en")} bytes`,
      };
    try {
      const headers = { "Content-Type": "application/json" };
      return await (await fetch(location.pathname, { method: "POST", headers, body })).json();
    } catch {
      return { error: "hardreg does not answer; has it been stopped?" };
    }
  }

  #edit() {
    const form = this.form.read();
    if (isSame(form, this.#latest)) return;
    this.#keep(form);
    this.pending = this.#submit("edit", form);
  }

  async #submit(type, form) {
    const number = ++this.#requests;
    this.element.setAttribute("aria-busy", true);
    const { error, exhibit, form: accepted } = await this.#ask({ type, form });
    if (number !== this.#requests) return;
    this.element.removeAttribute("aria-busy");
    this.form.blame(type === "edit" ? error : "");
    if (error)
      return this.#complain(
        error,
        "The page still shows the last good instance.",
        type === "edit" || this.#isRefused,
      );
    const before = this.#state;
    const isUntouched = isSame(this.form.read(), form);
    if (type === "paste") this.form.show(accepted);
    else if (isUntouched) this.form.showFields(accepted);
    if (type === "paste" || isUntouched) this.#keep(this.form.read());
    if (!isSame(accepted, before.form))
      this.#states = [...this.#states.slice(0, ++this.#place), { form: accepted, exhibit }];
    if (this.#state !== before) this.#present(before);
    else this.#say(html("p", { class: "hint" }, INVITATION));
  }

  #keep(form) {
    this.#latest = form;
    remember("sessionStorage", this.#key, form);
  }

  /** Undo first takes back an edit that was not accepted. */
  #travel(direction) {
    const before = this.#state;
    const isUnsettled = this.#isRefused || this.element.hasAttribute("aria-busy");
    if (!(isUnsettled && direction < 0) && this.#states[this.#place + direction])
      this.#place += direction;
    this.#requests++;
    this.element.removeAttribute("aria-busy");
    this.form.show(this.#state.form);
    this.#keep(this.#state.form);
    this.#present(before);
  }

  #present(before) {
    const [exhibit, summary] = withChanges(this.#state.exhibit, before.exhibit);
    const word = ({ answer, fault }) =>
      html("span", { class: `answer ${answer}` }, fault ? "RULE FAILS" : answer.toUpperCase());
    const [was, is] = [before.exhibit, exhibit].map(word);
    const flip = was.textContent === is.textContent ? ["Still ", is] : [was, " → ", is];
    this.#say([html("p", { class: "flip" }, flip), html("p", { class: "hint" }, summary)]);
    this.onShow(exhibit);
  }

  #complain(error, remark, isRefused = this.#isRefused) {
    this.#say(
      [html("p", { class: "complaint" }, error), html("p", { class: "hint" }, remark)],
      isRefused,
    );
  }

  #say(content, isRefused = false) {
    setChildren(this.status, content);
    this.#isRefused = isRefused;
    this.undo.disabled = this.#place === 0 && !isRefused;
    this.redo.disabled = this.#place === this.#states.length - 1;
  }

  /** What is saved is what the page shows, once an edit that is under way has arrived. */
  async #save(what) {
    await this.pending;
    const { error, text } = await this.#ask({ type: "save", what, form: this.#state.form });
    if (error) return this.#complain(error, "Nothing was saved.");
    const stem = this.data.title.replace(/\.\w+$/, "");
    download(`${stem}-${what}.${EXTENSIONS[what]}`, text);
  }
}
