// The catalogue's rules, for a new game to begin with.

import { call } from './api.js';
import { checkbox, explain, fill, folded, h, ticked } from './dom.js';
import { ruleInWords } from './words.js';

/** @import {Rule, Script} from './types.js' */

/**
 * The catalogue is fetched only once its fold is opened, since it comes with every rule's source.
 * @param {() => void} onchange
 * @returns {{element: HTMLElement, read: () => Script[]}}
 */
export function extraRules(onchange) {
  /** @type {Map<string, HTMLInputElement>} */
  const boxes = new Map();
  const choices = h('div', { class: 'stack' });
  const element = folded('Extra rules, such as fog', choices);

  async function showChoices() {
    /** @type {Rule[]} */
    const rules = await call('GET /api/rules');
    if (boxes.size > 0) return; // the fold was opened twice, and the first answer is shown
    fill(choices, rules.map(rule => {
      const box = checkbox(false, { onchange });
      boxes.set(rule.name, box);
      return ticked(`${rule.name}: ${ruleInWords(rule.description, rule.params)}`, box);
    }));
  }

  element.addEventListener('toggle', () => {
    if (boxes.size === 0) showChoices().catch(error => fill(choices, h('p', { class: 'bad' }, explain(error))));
  });
  return { element, read: () => [...boxes].filter(([, box]) => box.checked).map(([name]) => ({ name })) };
}
