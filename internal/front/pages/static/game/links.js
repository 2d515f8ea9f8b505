// Which of the links that this browser keeps for a game still work.

import { changeKeys, keysOf } from '../keyring.js';
import { byAccount } from './entrance.js';

/** @import {Link} from '../types.js' */
/** @import {Session} from './session.js' */

export class Links {
  #session;
  /** What the server last said of each token. @type {Map<string|undefined, Link>} */
  #known = new Map();
  #checking = Promise.resolve();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {string|undefined} token */
  #works(token) {
    return Boolean(token && (token === this.#session.token || this.#known.get(token)?.role));
  }

  get invitation() {
    const { invitation } = keysOf(this.#session.id);
    return this.#works(invitation) && !this.#session.hosting.over ? invitation : undefined;
  }

  /** The tokens that were opened here, each with its seat or role. @returns {[string, string][]} */
  get own() {
    const working = Object.entries(keysOf(this.#session.id).own).filter(([token]) => this.#works(token));
    return working.map(([token, as]) => [token, this.#known.get(token)?.seat ?? this.#known.get(token)?.role ?? as]);
  }

  /** The places that this browser can play, each with its link's token or else byAccount. @returns {[string, string][]} */
  get places() {
    const { accountPlace } = this.#session;
    if (!accountPlace) return this.own;
    return [[byAccount, accountPlace], ...this.own.filter(([, as]) => as !== accountPlace)];
  }

  /** The tokens that were made here for others, by seat. @returns {Record<string, string>} */
  get given() {
    return Object.fromEntries(Object.entries(keysOf(this.#session.id).given).filter(([, token]) => this.#works(token)));
  }

  /** Why each link that was opened here has lost its seat. */
  get losses() {
    return Object.keys(keysOf(this.#session.id).own).flatMap(token => this.#known.get(token)?.lost ?? []);
  }

  /** Asks the server about them all again. */
  check() {
    this.#checking = this.#checking.then(() => this.#ask()).catch(() => {}); // the next greeting tries again
    return this.#checking;
  }

  async #ask() {
    const session = this.#session;
    const { own, given, invitation } = keysOf(session.id);
    const tokens = [...Object.keys(own), ...Object.values(given), invitation].filter(Boolean);
    if (tokens.every(token => token === session.token)) return;
    /** @type {{links: Link[]}} */
    const { links } = await session.call('POST /links/check', { tokens });
    const before = this.#known;
    this.#known = new Map(tokens.map((token, i) => [token, links[i]]));
    this.#forgetDead();
    const restored = Object.keys(own).some(token => before.get(token)?.lost && this.#works(token));
    if (restored && session.hosting.role === 'public') location.reload();
    session.changed();
  }

  /** A link that has lost its seat is kept, since the GM may restore it. */
  #forgetDead() {
    const dead = (/** @type {string|undefined} */ token) => {
      const link = this.#known.get(token);
      return link && !link.role && !link.lost;
    };
    changeKeys(this.#session.id, keys => {
      for (const token of Object.keys(keys.own)) if (dead(token)) delete keys.own[token];
      for (const [seat, token] of Object.entries(keys.given)) if (dead(token)) delete keys.given[seat];
      if (dead(keys.invitation)) delete keys.invitation;
    });
  }
}
