// Sees that what the reader types arrives or is named: through a redraw, a refusal, a lost connection and a reload.

import { controlsThatDo, messageFrom } from "./outbox.js";
import { readStorage, writeStorage } from "./storage.js";
import { meaningOf } from "./taps.js";

const TEXT_FIELD = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file], [type=hidden])";
const READING_MS = 1000;

const isEdited = (field) => field.matches(TEXT_FIELD) && field.value !== field.defaultValue;
const editedIn = (form) => [...form.elements].filter(isEdited);
const textOf = (form) => editedIn(form).map(({ value }) => value).join(" ");

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.dataset.json !== undefined) return JSON.parse(input.value);
  if (input.type === "range") return input.valueAsNumber;
  return input.value;
}

const editOf = (input) => messageFrom(input, "edit", [valueOf(input)], input.matches(TEXT_FIELD) ? input.value : "");

// `remembers` are the widget's storage keys, and `name` tells it from the tab's other widgets.
export function watchTyping(el, outbox, listen, remembers, name) {
  const draftKey = `tab:draft.${name}`;
  // Copies are named for their content, so the names say whether a draft would go to the work that it was typed into.
  const work = () => Object.keys(readStorage(remembers)).sort().join();
  let draft = JSON.parse(readStorage([draftKey])[draftKey] ?? "null");
  const isSameWork = draft?.work === work() && !location.hash.includes("=");
  // The field with an edit that has not been sent. The reader may have begun before this script came.
  let inHand = [...el.querySelectorAll("[data-act]:focus")].find(isEdited) ?? null;
  // Keys typed for a form that has gone, while the focus is still where the redraw put it.
  let stray = null;
  let isDrawing = false;
  let selecting;

  function saveDraft() {
    if (draft) return;
    const messages = [...outbox.unanswered, ...(inHand ? [editOf(inHand)] : [])].filter(({ kind }) => kind === "edit" || kind === "entry");
    const fields = [...el.querySelectorAll("form[data-act]")].flatMap(editedIn).map(({ form, name, value }) => [meaningOf(form), name, value]);
    try {
      writeStorage(draftKey, messages.length || fields.length ? JSON.stringify({ work: work(), messages, fields }) : null);
    } catch {
      // Storage is switched off, and the reader is told when their work is not kept.
    }
  }

  function restoreDraft() {
    const { messages, fields } = draft;
    draft = null;
    const unsent = [];
    for (const message of messages) {
      if (isSameWork && message.kind === "edit") outbox.add(message);
      else unsent.push(message.text);
    }
    for (const [meaning, name, value] of fields) {
      const field = [...el.querySelectorAll("form[data-act]")].find((form) => meaningOf(form) === meaning)?.elements[name];
      if (field) field.value = value;
      else unsent.push(value);
    }
    outbox.setAside(unsent);
  }

  // What was typed after a refused entry would slide onto its question. So the refused text goes back into the form,
  // where it spoils anything more that is typed blind, until the reader has had time to see why.
  function takeBack({ does, act }) {
    const [form] = controlsThatDo(el, does);
    outbox.setAside([...outbox.withdraw((message) => message.does === does), form && textOf(form)]);
    if (!form) return;
    for (const field of form.querySelectorAll(TEXT_FIELD)) field.value = act.at(-1)[field.name] ?? field.value;
    selecting = setTimeout(() => form.querySelector(":is(input, textarea):focus")?.select(), READING_MS);
  }

  function send(input) {
    if (input === inHand) inHand = null;
    outbox.add({ ...editOf(input), replaces: input.type === "range" && input.dataset.act });
    saveDraft();
  }

  // A redraw may remove the field in hand, or use its element for another.
  function redraw(patch) {
    const focused = el.querySelector("form[data-act] :focus");
    const entry = focused?.matches(TEXT_FIELD) && { form: focused.form, does: focused.form.dataset.act, name: focused.name, text: textOf(focused.form), value: focused.value };
    const [field, edit] = [inHand, inHand && editOf(inHand)];
    isDrawing = true;
    patch((input) => input === inHand || outbox.waiting.some(({ meaning }) => meaning === meaningOf(input)));
    if (edit && !(field.isConnected && meaningOf(field) === edit.meaning)) {
      field.value = field.defaultValue;
      field.blur();
      inHand = controlsThatDo(el, edit.does).find((other) => meaningOf(other) === edit.meaning) ?? null;
      if (inHand) Object.assign(inHand, { value: edit.text }).focus({ preventScroll: true });
      else outbox.add(edit);
    }
    if (entry && !focused.isConnected) {
      const heir = controlsThatDo(el, entry.does)[0]?.elements[entry.name];
      if (heir) Object.assign(heir, entry.text && { value: entry.value }).focus({ preventScroll: true });
      else stray = entry.text;
    }
    isDrawing = false;
  }

  listen(el, "input", ({ target }) => {
    clearTimeout(selecting);
    if (target.dataset.act && target.type === "range") return send(target);
    if (target.dataset.act && target.matches(TEXT_FIELD)) inHand = target;
    // A search follows each key, and stays in hand so that the answers leave it alone.
    if (target.dataset.act && target.type === "search") outbox.add({ ...editOf(target), replaces: target.dataset.act });
    saveDraft();
  });
  listen(el, "change", ({ target }) => target.dataset.act && !["range", "file"].includes(target.type) && !isDrawing && send(target));
  listen(el, "focusout", ({ target }) => {
    if (isDrawing) return;
    // Text that a redraw has moved into a new element raises no change event.
    if (target === inHand && isEdited(target)) send(target);
    inHand = stray = null;
  });
  listen(el, "submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const entry = messageFrom(form, "entry", [Object.fromEntries(new FormData(form, event.submitter))], textOf(form));
    // A second Enter finds the form that the first one emptied.
    if (entry.text || !outbox.unanswered.some(({ does }) => does === entry.does)) outbox.add(entry);
    form.reset();
    saveDraft();
  });
  listen(el, "keydown", (event) => {
    if (event.key === "Enter" && event.isComposing) event.preventDefault();
    if (stray === null || event.target.matches(TEXT_FIELD)) return;
    if (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey) stray += event.key;
    if (event.key === "Enter" && stray) {
      event.preventDefault();
      outbox.setAside([stray]);
      stray = "";
    }
  });

  function answered(message, isRefused) {
    if (draft) restoreDraft();
    if (isRefused && message?.kind === "entry") takeBack(message);
  }

  return { redraw, answered, saveDraft };
}
