// Shows one of the server's long lists, a part at a time.

import { call } from './api.js';
import { button, explain, fill, h, row } from './dom.js';

/** @import {Child} from './dom.js' */

/**
 * @template Item
 * @typedef {object} Source
 * @property {string} path
 * @property {string} field the part of the answer that holds the items
 * @property {() => string|undefined} [token]
 * @property {number} [limit] how many to fetch at a time
 * @property {(item: Item) => string} key tells items apart, since the list may shift between one part and the next
 * @property {(items: Item[]) => Child} build
 */

/** @template Item */
export class PagedList {
  element = h('div', { class: 'stack' }, h('p', { class: 'hint' }, 'Loading…'));
  #source;
  /** @type {Item[]} */
  #items = [];
  #offset = 0;
  #more = false;
  /** Counts the fetches, so that only the latest is shown. */
  #fetches = 0;

  /** @param {Source<Item>} source */
  constructor(source) {
    this.#source = source;
    this.reload();
  }

  /** Fetches again as much as is shown. */
  reload() {
    const mostAtOnce = 500;
    return this.#fetch(0, Math.min(mostAtOnce, Math.max(this.#offset, this.#limit)));
  }

  get #limit() {
    return this.#source.limit ?? 50;
  }

  /** @param {number} offset @param {number} limit */
  async #fetch(offset, limit) {
    const { path, field, token, key } = this.#source;
    const fetch = ++this.#fetches;
    try {
      const answer = await call(`GET ${path}?offset=${offset}&limit=${limit}`, token?.());
      if (fetch !== this.#fetches) return;
      /** @type {Item[]} */
      const items = [...(offset > 0 ? this.#items : []), ...answer[field]];
      this.#items = [...new Map(items.map(item => [key(item), item])).values()];
      this.#offset = offset + answer[field].length;
      this.#more = answer.more;
      const showMore = () => this.#fetch(this.#offset, this.#limit);
      fill(this.element, this.#source.build(this.#items), this.#more && row(button('Show more', showMore)));
    } catch (error) {
      if (fetch !== this.#fetches) return;
      const retry = button('Try again', () => this.#fetch(offset, limit), { class: 'link' });
      fill(this.element, this.#items.length > 0 && this.#source.build(this.#items), h('p', { class: 'notice bad' }, `The list did not load. ${explain(error)} `, retry));
    }
  }
}
