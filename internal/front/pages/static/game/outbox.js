// The changes that the server has not yet confirmed. They are kept in the browser, and sent one at a time, the oldest first.

import { ApiError, failedWith, newID, request, sessionEnded } from '../api.js';
import { serverTime } from '../clock.js';
import { keep, recall, recallAll } from '../keyring.js';

/** @import {Change, ChangeReceipt, Statement} from '../types.js' */
/** @import {Session} from './session.js' */

/**
 * What the player did.
 * @typedef {object} Deed
 * @property {string} [text]
 * @property {Change['withdraw']} [withdraw]
 * @property {boolean} [extend]
 * @property {Statement} [statement] what the text means, if a control wrote it
 * @property {boolean} [clears] set if the text withdraws everything
 * @property {string} [typing] the same in each version of one text that is being typed
 * @property {number} [notBefore] when to send it, unless something follows it sooner
 */

/** @typedef {Deed & {id: string, seat: string, phase: string, made: number}} Queued */

/**
 * @typedef {object} Listener
 * @property {(change: Queued, receipt: ChangeReceipt) => void} confirmed
 * @property {(change: Queued, error: unknown) => void} rejected called if sending it again would not help
 * @property {() => void} changed
 */

const retryDelay = 2000;
const patience = 30_000;

/** A change outlasts its account's session, and is sent once its player has signed in again. @param {unknown} error */
const mayPass = error => !(error instanceof ApiError) || error.status >= 500 || failedWith(error, 0, 408, 429) || sessionEnded(error);

export class Outbox {
  /** Set while the oldest change cannot be got through. */
  stuck = false;
  #session;
  #listener;
  #timer = 0;
  /** @type {Promise<void>|undefined} */
  #sending;

  /** @param {Session} session @param {Listener} listener */
  constructor(session, listener) {
    this.#session = session;
    this.#listener = listener;
    addEventListener('online', () => this.send());
    addEventListener('storage', event => {
      if (!event.key?.includes(session.id)) return;
      this.#sendIn(retryDelay); // in case the other tab is closed first
      listener.changed();
    });
  }

  /** Each change has a key of its own, so that two tabs never write over each other. A token's seat can change, as a standby's does. */
  get #prefix() {
    const { id, isGM, seat } = this.#session;
    return `change ${id} ${isGM ? 'GM' : seat} `;
  }

  /** @returns {Queued[]} */
  get changes() {
    return recallAll(this.#prefix).sort((a, b) => a.made - b.made);
  }

  /** @param {Deed} deed @param {string} seat @param {string} phase */
  add(deed, seat, phase) {
    // The clock may be corrected between two changes, but they must stay in order.
    const made = Math.max(Math.round(serverTime()), (recall(`last ${this.#prefix}`) ?? 0) + 1);
    const change = { ...deed, id: newID(), seat, phase, made };
    keep(`last ${this.#prefix}`, made);
    keep(this.#prefix + change.id, change);
    this.#sendIn(0);
  }

  /** @param {Queued} change */
  remove(change) {
    keep(this.#prefix + change.id, undefined);
  }

  /** Sends all that is waiting, even what is still being typed. It settles when that is done, or has failed for now. */
  flush() {
    for (const change of this.changes) {
      if (change.notBefore) keep(this.#prefix + change.id, { ...change, notBefore: undefined });
    }
    return this.send();
  }

  /** Sends what is due. */
  send() {
    this.#sending ??= this.#sendEach().finally(() => (this.#sending = undefined));
    return this.#sending;
  }

  /** @param {number} delay */
  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  async #sendEach() {
    for (let changes = this.changes; changes.length > 0; changes = this.changes) {
      const wait = (changes[0].notBefore ?? 0) - Date.now();
      if (wait > 0 && changes.length === 1) return this.#sendIn(wait);
      this.stuck = !(await this.#deliver(changes[0]));
      this.#listener.changed();
      if (this.stuck) return this.#sendIn(retryDelay);
    }
    this.stuck = false;
  }

  /** Sends a change, and says whether that is the end of it. @param {Queued} change */
  async #deliver(change) {
    const session = this.#session;
    const { id, seat, phase, text, withdraw, extend } = change;
    const body = { id, phase, made: new Date(change.made), text, withdraw, extend };
    /** @type {ChangeReceipt} */
    let receipt;
    try {
      const response = await request(session.route('POST /changes', { as: seat }), session.token, body, AbortSignal.timeout(patience));
      receipt = await response.json();
    } catch (error) {
      if (mayPass(error)) return false;
      if (this.#take(change)) this.#listener.rejected(change, error);
      session.refresh();
      return true;
    }
    const awaited = this.#take(change);
    session.noteFiled(seat, receipt);
    if (awaited) this.#listener.confirmed(change, receipt);
    session.refresh();
    return true;
  }

  /** Removes a change, and says whether it was still there. Another tab, or more typing, may have come first. @param {Queued} change */
  #take(change) {
    const present = Boolean(recall(this.#prefix + change.id));
    this.remove(change);
    return present;
  }
}
