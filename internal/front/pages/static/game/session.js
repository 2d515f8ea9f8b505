// One page's hold on a game: who is looking, at which phase, and what the server last said.

import { call, request } from '../api.js';
import { sendOnce } from '../once.js';
import { phaseInAddress, putInAddress } from './address.js';
import { byAccount, rememberInTab } from './entrance.js';
import { Links } from './links.js';

/** @import {Game, Receipt} from '../types.js' */
/** @import {Entrance} from './entrance.js' */

/** @typedef {Record<string, string|string[]>} Query a list repeats its name */

export class Session {
  /** The seat that the GM is standing in for, if any. */
  as = '';
  /** The closed phase being looked at, or "" for the open one. */
  past = '';
  connected = true;
  links = new Links(this);
  /** Counts the times that the board may have changed in ways that the game's summary does not show. */
  edits = 0;
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {Promise<void>} */
  #loading = Promise.resolve();
  #queued = false;
  /** The receipts that have come since the game was last asked for, by seat. @type {Map<string, Receipt>} */
  #receipts = new Map();

  /** @param {string} id @param {Entrance} entrance @param {Game} game */
  constructor(id, { token, key, accountPlace }, game) {
    this.id = id;
    this.token = token;
    this.key = key;
    this.accountPlace = accountPlace;
    this.game = game;
    this.#setPast(phaseInAddress(), 'replace');
    window.addEventListener('popstate', () => {
      rememberInTab(key); // the entry may be from before a change of seat
      this.lookAt(phaseInAddress(), 'replace');
    });
  }

  get hosting() {
    return this.game.hosting;
  }

  /** Whether the token is an account's, which must never be kept or shown as a link. */
  get byAccount() {
    return this.key === byAccount;
  }

  /** Whether the reader is a player, a standby or the GM. */
  get takesPart() {
    return ['player', 'standby', 'gm'].includes(this.hosting.role);
  }

  /** The seat whose view this is, or "". */
  get seat() {
    return this.hosting.seat ?? '';
  }

  get place() {
    return this.hosting.roster.find(place => place.seat === this.seat);
  }

  get isGM() {
    return this.hosting.role === 'gm';
  }

  /** What the seat has on file. */
  get filed() {
    return this.game.filed?.[this.seat] ?? [];
  }

  get canSend() {
    return this.game.verbs.length > 0;
  }

  /** Whether the seat can now make the statement that begins with a word. @param {string} word */
  offers(word) {
    return this.game.verbs.includes(word);
  }

  /** @param {string} route such as "GET /report" @param {Query} [query] */
  route(route, query = {}) {
    const [method, path] = route.split(' ');
    const pairs = Object.entries({ as: this.as, ...query }).flatMap(([name, values]) => [values].flat().map(value => [name, value]));
    const search = new URLSearchParams(pairs.filter(([, value]) => value));
    return `${method} /api/games/${this.id}${path}?${search}`;
  }

  /** @param {string} route @param {unknown} [body] @param {Query} [query] */
  call(route, body, query) {
    return call(this.route(route, query), this.token, body);
  }

  /** @param {string} route @param {Query} [query] */
  async file(route, query) {
    return (await request(this.route(route, query), this.token)).blob();
  }

  /** Makes a call that changes the game, and shows the result. @param {string} route @param {unknown} [body] */
  async change(route, body) {
    const answer = await this.call(route, body);
    await this.refresh();
    return answer;
  }

  /** Like change, for a call that must not act twice if it is made again after a lost reply. @param {string} route @param {object} body */
  changeOnce(route, body) {
    return sendOnce(route, body, (...request) => this.change(...request));
  }

  /** Takes what a seat has on file from a receipt, without waiting for the game to be fetched. @param {string} seat @param {Receipt} receipt */
  noteFiled(seat, receipt) {
    this.#receipts.set(seat, receipt);
    if (receipt.phase === this.hosting.phase) this.game.filed = { ...this.game.filed, [seat]: receipt.filed };
  }

  /** Fetches the game again. Calls that come during a fetch share the next one. */
  refresh() {
    if (this.#queued) return this.#loading;
    this.#queued = true;
    return (this.#loading = this.#loading.then(async () => {
      this.#queued = false;
      this.#receipts.clear();
      const as = this.as;
      const game = await this.call('GET ').catch(() => undefined);
      if (as !== this.as) return;
      if (game) this.game = game;
      else setTimeout(() => this.refresh(), 5000);
      for (const [seat, receipt] of this.#receipts) this.noteFiled(seat, receipt); // the answer may be older than they are
      this.connected = Boolean(game);
      this.#setPast(this.past, 'replace'); // an undo may have taken it away
      this.changed();
    }));
  }

  /** @param {string} phase @param {'push'|'replace'} [how] "replace" makes no step for Back, as suits a playback */
  lookAt(phase, how = 'push') {
    this.#setPast(phase, how);
    this.changed();
  }

  /** Anything but a closed phase means the open one. @param {string} phase @param {'push'|'replace'} how */
  #setPast(phase, how) {
    this.past = this.game.phases.slice(0, -1).includes(phase) ? phase : '';
    putInAddress(this.past, how);
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  changed() {
    for (const watcher of this.#watchers) watcher();
  }
}
