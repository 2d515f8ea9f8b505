// The catalogue of rules as a form, and for the GM an editor of scripts.

import { call } from '../api.js';
import { button, capital, explain, field, fill, h, row, select } from '../dom.js';
import { list, ruleInWords } from '../words.js';

/** @import {Rule} from '../types.js' */
/** @import {Session} from './session.js' */

/** @type {Promise<Rule[]>|undefined} */
let fetched;
/** @returns {Promise<Rule[]>} */
const catalogue = () => (fetched ??= call('GET /api/rules').catch(() => ((fetched = undefined), [])));

/** Writes a script as one word of a statement. @param {string} name @param {string} source */
function enclose(name, source) {
  const bytes = Array.from(new TextEncoder().encode(source), byte => String.fromCharCode(byte)).join('');
  return `${name}.star@${btoa(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

const skeleton = '"""Say here what the rule does."""\n\ndef after_season(g):\n    pass\n';

/**
 * @param {Session} session
 * @param {[string, string][]} first the choices that come before the catalogue's
 * @param {object} [start]
 * @param {string} [start.source] a script to begin editing from
 * @param {Record<string, string>} [start.chosen] the fields of a proposal, which may name a rule and its parameters
 */
export function ruleForm(session, first, { source = skeleton, chosen = {} } = {}) {
  const which = select([...first, ...(session.seat === 'GM' ? [/** @type {[string, string]} */ (['own', 'A script of my own'])] : [])], undefined, { onchange: show });
  const option = (/** @type {string} */ name) => h('option', { value: name, selected: name === chosen.rule }, capital(name.replaceAll('-', ' ')));
  if (chosen.rule) which.append(option(chosen.rule));
  const details = h('div', { class: 'stack' });
  const editor = h('textarea', { class: 'code', rows: 12, wrap: 'off', spellcheck: 'false', autocapitalize: 'off' }, source);
  const verdict = h('p', { role: 'status' });
  /** @type {Rule[]} */
  let rules = [];
  /** @type {[string, HTMLInputElement][]} */
  let params = [];
  catalogue().then(all => {
    rules = all.filter(rule => !rule.fromStart);
    which.append(...rules.filter(rule => rule.name !== chosen.rule).map(rule => option(rule.name)));
    if (which.value === chosen.rule) show();
  });

  const check = async () => {
    try {
      const { phases, games } = await session.call('POST /rules/check', { name: 'custom', source: editor.value });
      fill(verdict, h('span', { class: 'good' }, `No fault in ${phases} phases of ${games} trial games.`));
    } catch (error) {
      fill(verdict, h('span', { class: 'bad' }, explain(error)));
    }
  };
  editor.addEventListener('keydown', event => {
    if (event.key !== 'Enter') return;
    const line = editor.value.slice(0, editor.selectionStart).split('\n').at(-1) ?? '';
    event.preventDefault();
    editor.setRangeText(`\n${line.match(/^ */)?.[0]}${line.endsWith(':') ? '    ' : ''}`, editor.selectionStart, editor.selectionEnd, 'end');
  });

  function show() {
    const rule = rules.find(rule => rule.name === which.value);
    params = (rule?.params ?? []).map(param => [param.name, h('input', { value: param.value, oninput: describe })]);
    if (rule && rule.name === chosen.rule) params.forEach(([name, box]) => (box.value = chosen[`param.${name.toLowerCase()}`] ?? box.value));
    const description = h('p', { class: 'quote' });
    function describe() {
      const pattern = rule?.description ?? '';
      const unsaid = params.filter(([name, box]) => box.value !== box.defaultValue && !pattern.includes(`{${name}}`)).map(([name, box]) => `${name}=${box.value}`);
      const words = ruleInWords(pattern, params.map(([name, box]) => ({ name, value: box.value })));
      description.textContent = unsaid.length > 0 ? `${words} (With ${list(unsaid)}.)` : words;
    }
    const adapt = () => {
      [editor.value, which.value] = [rule?.source ?? '', 'own'];
      show();
    };
    describe();
    fill(details,
      rule && [description, h('div', { class: 'fields narrow' }, rule.params.map((param, i) => field(capital(param.name), params[i][1], capital(param.help))))],
      rule && session.seat === 'GM' && row(button('Edit its script', adapt, { class: 'link' })),
      which.value === 'own' && [field('The script', editor, h('a', { href: '/manual/scripts.md', target: '_blank' }, 'How to write rules')), row(button('Try it out', check)), verdict]);
  }

  return {
    which,
    details,
    /** The rule as a statement names it. */
    read: () => (which.value === 'own' ? enclose('custom', editor.value) : [which.value, ...params.filter(([, box]) => box.value !== box.defaultValue).map(([name, box]) => `${name}="${box.value.replace(/[";]/g, '')}"`)].join(' ')),
  };
}
