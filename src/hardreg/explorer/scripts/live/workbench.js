import { button, download, html, setChildren } from "../views/dom.js";
import { recall, remember } from "../views/remembered.js";
import { withChanges } from "./changes.js";
import { formView } from "./form-view.js";
import { pasteView } from "./paste-view.js";

const EXTENSIONS = { instance: "json", certificate: "json", page: "html" };

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const hint = (text) => html("p", { class: "hint" }, text);
const complaint = (text) => html("p", { class: "complaint" }, text.replaceAll("`", ""));

/** The editor beside one exhibit. The server has its history, and `#view` is the last word of it. */
export class Workbench {
  #view;
  /** The form that was last sent or shown. Anything else in the editor has yet to be sent. */
  #latest;
  #underWay = 0;
  /** What the last change did. */
  #news = hint("Change a line and press Enter.");
  #tabs = new BroadcastChannel(location.pathname);

  constructor(data, index, onShow) {
    Object.assign(this, { data, index, onShow });
    this.#view = data.histories[index];
    this.form = formView(() => this.#edit());
    this.form.element.addEventListener("input", () => this.#keepTyped());
    this.paste = pasteView(data.pasting[index], `${this.#key} pasted`, (form) => this.#paste(form));
    this.status = html("div", { class: "status", role: "status" });
    this.undo = button("Undo", () => this.#travel("undo"));
    this.redo = button("Redo", () => this.#travel("redo"));
    const fold = button(
      "Edit",
      () => fold.setAttribute("aria-expanded", !this.element.classList.toggle("editor-folded")),
      { "aria-expanded": true, class: "fold" },
    );
    this.saves = Object.keys(EXTENSIONS).map((what) => button(what, () => this.#save(what)));
    this.slot = html("div", { class: "slot" });
    const notes =
      data.notes.length > 0 && hint(`When the file was opened, ${data.notes.join("; ")}.`);
    this.element = html(
      "div",
      { class: "workbench" },
      html(
        "aside",
        { class: "editor", "aria-label": "Editor" },
        html("div", { class: "actions" }, fold, this.undo, this.redo),
        this.status,
        html("div", { class: "sheet" }, notes, this.form.element, this.paste.element),
        html("div", { class: "actions saves" }, "Save", this.saves),
      ),
      this.slot,
    );
    this.#restore();
    this.#tabs.onmessage = ({ data: edited }) => edited === index && this.#look();
    // Another browser hears nothing from this one.
    addEventListener("focus", () => this.#look());
  }

  around(exhibit) {
    if (this.slot.firstChild !== exhibit) setChildren(this.slot, exhibit);
    return this.element;
  }

  get #key() {
    return `${location.pathname} ${this.index}`;
  }

  get #isUntouched() {
    return isSame(this.form.read(), this.#latest);
  }

  /** A reload may have cut off an edit that was being typed, or was on its way. */
  #restore() {
    const typed = recall("sessionStorage", this.#key);
    const { draft, refusal } = this.#view;
    this.#showForm(draft ?? this.#view.form);
    this.#say();
    if (typed) this.form.show(typed);
    this.#keepTyped();
    if (!this.#isUntouched || (draft && !refusal)) this.#submit();
    else this.#look();
  }

  #showForm(form) {
    if (!isSame(form, this.form.read())) this.form.show(form);
    this.#latest = form;
  }

  /** The tab keeps what the server has not confirmed. */
  #keepTyped() {
    const isConfirmed = this.#isUntouched && !this.#underWay;
    remember("sessionStorage", this.#key, isConfirmed ? null : this.form.read());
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

  /** `#ask`, with the page marked as busy. */
  async #await(request) {
    this.#underWay++;
    this.element.setAttribute("aria-busy", true);
    const answer = await this.#ask(request);
    if (!--this.#underWay) this.element.removeAttribute("aria-busy");
    return answer;
  }

  #edit() {
    if (!this.#isUntouched) this.#submit();
  }

  /** A `remark` is made once the edit has arrived. */
  #submit(remark) {
    const form = (this.#latest = this.form.read());
    remember("sessionStorage", this.#key, form);
    this.pending = this.#await({ type: "edit", form }).then((view) => {
      if (form !== this.#latest) return this.#underWay || this.#look();
      if (view.error) {
        this.#latest = null; // so that it is kept, and sent again
        return this.#say(complaint(view.error), hint("Your edit was not applied."));
      }
      // Only the fields are redrawn, since the reader may be in a new line by now.
      if (this.#isUntouched && !view.draft) {
        this.form.showFields(view.form);
        this.#latest = this.form.read();
      }
      this.#changed(view);
      if (remark) this.#say(remark);
    });
  }

  async #travel(type) {
    const view = await this.#await({ type });
    if (view.error) return this.#say(complaint(view.error));
    this.#showForm(view.draft ?? view.form);
    this.#changed(view);
    if (view.draft && !view.refusal) this.#submit();
  }

  #changed(view) {
    this.#adopt(view);
    this.#keepTyped();
    this.#tabs.postMessage(this.index);
  }

  /** Catch up with another tab, unless the reader is in the middle of an edit here. */
  async #look() {
    const view = await this.#ask({ type: "look" });
    if (view.error || view.revision <= this.#view.revision || this.#underWay) return;
    if (this.#isUntouched) this.#showForm(view.draft ?? view.form);
    this.#adopt(view);
  }

  #adopt(view) {
    const before = this.#view;
    if (view.revision < before.revision) return;
    this.#view = view;
    if (!isSame(view.form, before.form)) {
      const [exhibit, summary] = withChanges(view.exhibit, before.exhibit);
      const word = ({ answer, fault }) =>
        html("span", { class: `answer ${answer}` }, fault ? "RULE FAILS" : answer.toUpperCase());
      const [was, is] = [before.exhibit, exhibit].map(word);
      const flip = was.textContent === is.textContent ? ["Still ", is] : [was, " → ", is];
      this.#news = [html("p", { class: "flip" }, flip), hint(summary)];
      this.onShow(exhibit);
    }
    this.#say();
  }

  /** A remark takes the place of the news, but not of a refusal. */
  #say(...remark) {
    const { refusal, canUndo, canRedo, saves } = this.#view;
    const refused = refusal && [complaint(refusal), hint("The page shows the last good instance.")];
    setChildren(this.status, remark, refused || (remark.length === 0 && this.#news));
    this.form.blame(refusal);
    [this.undo.disabled, this.redo.disabled] = [!canUndo, !canRedo];
    for (const save of this.saves) save.hidden = !saves.includes(save.textContent);
  }

  async #paste(pasted) {
    const { error, form, notes, doubt } = await this.#await({ type: "paste", form: pasted });
    if (error) {
      this.paste.tell([error], "complaint");
      return this.#say(hint("The pasted text was not used. The reason is below it."));
    }
    this.form.show(form);
    this.paste.tell(doubt ? [doubt, ...notes] : notes, doubt ? "complaint" : "hint");
    this.#submit(doubt && complaint("The weights were not read. The reason is below the text."));
  }

  /** What is saved is what the page shows, once an edit that is under way has arrived. */
  async #save(what) {
    await this.pending;
    const { error, text } = await this.#ask({ type: "save", what, form: this.#view.form });
    if (error) return this.#say(complaint(error), hint("Nothing was saved."));
    const name = `${this.data.title.replace(/\.\w+$/, "")}-${what}.${EXTENSIONS[what]}`;
    download(name, text);
    this.#say(
      this.#view.draft
        ? complaint(`Saved ${name}, without the changes that were refused.`)
        : hint(`Saved ${name}.`),
    );
  }
}
