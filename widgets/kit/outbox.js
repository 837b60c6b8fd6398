// What the reader has done and Python has yet to answer. It goes one message at a time, and only to what it was meant for.
//
// A message has an `act`. One from a control also has a `kind`, the control's `does` and `meaning`, and any typed `text`:
// press  a button; it needs that button to be there still
// edit   a field's new value; it goes unless the field's action has come to mean something else
// entry  a form; it may be typed ahead, so it answers whatever that form asks by its turn

import { meaningOf } from "./taps.js";

export function messageFrom(control, kind, values, text) {
  const does = control.dataset.act;
  return { act: [...JSON.parse(does), ...values], kind, does, meaning: meaningOf(control), text };
}

export const controlsThatDo = (el, does) => [...el.querySelectorAll("[data-act]:not(:disabled)")].filter(({ dataset }) => dataset.act === does);

export class Outbox {
  waiting = [];
  sent = null;

  constructor(el, deliver) {
    Object.assign(this, { el, deliver });
  }

  get unanswered() {
    return this.sent ? [this.sent, ...this.waiting] : this.waiting;
  }

  // A newer value of the same thing replaces one that is still waiting.
  add(message) {
    if (message.replaces) this.waiting = this.waiting.filter(({ replaces }) => replaces !== message.replaces);
    this.waiting.push(message);
    if (!this.sent) this.sendNext();
  }

  // Typed text never vanishes without a word.
  setAside(texts) {
    if (texts.some(Boolean)) this.add({ act: ["set_aside", texts.filter(Boolean)] });
  }

  // Takes out the messages that pass the test, and gives their texts.
  withdraw(test) {
    const texts = this.waiting.filter(test).map(({ text }) => text);
    this.waiting = this.waiting.filter((message) => !test(message));
    return texts;
  }

  sendNext() {
    const unfit = [];
    while (this.waiting.length && !this.fits(this.waiting[0])) unfit.push(this.waiting.shift().text);
    this.sent = this.waiting.shift() ?? null;
    this.el.toggleAttribute("data-busy", Boolean(this.sent));
    if (this.sent) this.deliver(this.sent.act);
    this.setAside(unfit);
  }

  fits({ kind, does, meaning }) {
    if (!kind) return true;
    const alike = controlsThatDo(this.el, does);
    if (kind === "entry") return alike.length > 0;
    return alike.some((control) => meaningOf(control) === meaning) || (kind === "edit" && !alike.length);
  }
}
