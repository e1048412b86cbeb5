/** This module sets up CodeMirror as an editor for Python that can mark the lines at fault. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const AT_FAULT = Decoration.line({ class: "at-fault" });

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const markLines = StateEffect.define();

/** A mark stays on its line while the text around it is edited. */
const marks = StateField.define({
  create: () => Decoration.none,
  update(before, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value;
    if (!lines) return before.map(changes);
    const ranges = lines.map((/** @type {number} */ n) => AT_FAULT.range(newDoc.line(n).from));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent @param {string} doc
   * @param {(before: string, after: string) => void} onEdit hears only of the user's own edits
   */
  constructor(parent, doc, onEdit) {
    this.#extensions = [
      python(),
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      marks,
      EditorView.contentAttributes.of({ "aria-label": "Your encoding, in Python" }),
      EditorView.updateListener.of(({ docChanged, startState, state }) => {
        if (docChanged) onEdit(startState.doc.toString(), state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc, extensions: this.#extensions });
    // What is typed, pasted or dropped here is code, and not for the board.
    for (const type of ["keydown", "paste", "drop"])
      parent.addEventListener(type, (event) => event.stopPropagation());
  }

  /**
   * Shows a text that was not typed here. That is no edit: it is not saved again, and Ctrl+Z does
   * not take it back, which would undo another tab's work or close a version that was restored.
   *
   * @param {string} doc
   */
  show(doc) {
    const { state } = this.#view;
    if (doc === state.doc.toString()) return;
    const selection = { anchor: Math.min(state.selection.main.head, doc.length) };
    this.#view.setState(EditorState.create({ doc, selection, extensions: this.#extensions }));
  }

  /** Marks these lines alone, and scrolls to the first. @param {number[]} numbers */
  mark(numbers) {
    const { doc } = this.#view.state;
    const lines = [...new Set(numbers)].filter((number) => number <= doc.lines);
    this.#view.dispatch({ effects: markLines.of(lines) });
    if (!lines.length) return;
    const { scrollDOM } = this.#view; // the page itself stays where it is
    const { top } = this.#view.lineBlockAt(doc.line(lines[0]).from);
    scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }
}
