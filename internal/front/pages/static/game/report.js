// The Report and Register tabs.

import { button, download, explain, fill, folded, h, row, section } from '../dom.js';
import { Slot } from '../slot.js';
import { phaseName, withoutCode } from '../words.js';

/** @import {Game, Outline} from '../types.js' */
/** @import {Session} from './session.js' */

/** @param {string[][]} rows */
function table([head, ...body]) {
  return h('table', {}, h('thead', {}, h('tr', {}, head.map(cell => h('th', { scope: 'col' }, cell)))), h('tbody', {}, body.map(cells => h('tr', {}, cells.map(cell => h('td', {}, cell))))));
}

/** @param {Outline} report */
export function layOut(report) {
  return h('div', { class: 'report' }, report.blocks.map(({ level, heading, items, code, rows }) => [
    heading && h(level === 3 ? 'h4' : 'h3', {}, heading),
    items && h('ul', { class: level === 3 && 'given' }, items.map(({ text, aside }) => h('li', {}, h('span', {}, text), aside && h('em', { class: aside === 'no order given' && 'hint' }, ` ${aside}`)))),
    code && folded('Its script', h('pre', { tabindex: 0 }, code)),
    rows && table(rows),
  ]));
}

/**
 * Fetches a phase's report, and runs on into the retreats and builds that followed it, where a season's events are told.
 * @param {Session} session @param {string} phase or "" for the latest
 * @returns {Promise<Outline>}
 */
async function seasonFrom(session, phase) {
  const later = phase ? session.game.phases.slice(session.game.phases.indexOf(phase) + 1, -1) : [];
  const end = later.findIndex(name => !/[RA]$/.test(name));
  /** @type {Outline[]} */
  const reports = await Promise.all([phase, ...(end < 0 ? later : later.slice(0, end))].map(name => session.call('GET /report', undefined, { phase: name, format: 'json' })));
  const blocks = reports.flatMap(({ blocks }, i) => (i === reports.length - 1 ? blocks : blocks.slice(0, blocks.findLastIndex(block => block.heading === 'Position'))));
  return { title: reports[0].title, blocks };
}

/** @param {Session} session */
export function reportTab(session) {
  const element = h('div', { class: 'tab' });
  let shown = '';
  async function update() {
    const { game, past, seat } = session;
    const wanted = JSON.stringify([past, game.phase, seat, session.edits]);
    if (element.hidden || wanted === shown) return;
    shown = wanted;
    const save = (/** @type {string} */ name, /** @type {string} */ route, query = {}) => async () =>
      download(`${past || game.phase}.${name}`, await session.file(route, { phase: past, ...query }));
    try {
      const report = await seasonFrom(session, past);
      if (wanted === shown) {
        fill(element, h('div', { class: 'stack' }, h('h2', {}, withoutCode(report.title)), layOut(report),
          row('Download', button('Text', save('txt', 'GET /report')), button('Page', save('html', 'GET /report', { format: 'html' })), button('Picture', save('png', 'GET /map.png'), { class: 'needs-map' }))));
      }
    } catch (error) {
      shown = '';
      fill(element, h('p', { class: 'notice bad' }, `The report of ${phaseName(game, past || game.phase)} did not load. ${explain(error)}`));
    }
  }
  return { element, update };
}

/** Shows the rules' notes: those about the rules themselves, or the rest. @param {Game} game @param {boolean} aboutRules */
export function notesOf(game, aboutRules) {
  return (game.notes ?? [])
    .filter(({ shown }) => shown === (aboutRules ? 'register' : undefined))
    .map(({ title, lines }) => section(title, h('ul', { class: 'notes' }, lines.map(line => h('li', {}, line)))));
}

/** @param {Session} session */
export function registerTab(session) {
  const slot = new Slot('stack');
  function update() {
    const { game } = session;
    slot.show([game.notes, game.proposals, game.hints.sources], () => {
      const register = notesOf(game, true);
      const sources = (game.hints.sources ?? []).map(({ rule, text }) => folded(`The script of rule ${rule}`, h('pre', { tabindex: 0 }, text)));
      return [
        ...(register.length > 0 ? register : [section('Register of rules', h('p', { class: 'hint' }, 'No new rule is in force yet.'))]),
        sources.length > 0 && h('div', {}, sources),
        game.proposals.length > 0 && section('Proposals', game.proposals.toReversed().map(({ number, text, state, script, source }) =>
          h('article', { class: 'item stack' },
            h('div', { class: 'spread' }, h('h3', {}, `Proposal ${number}`), h('span', { class: `tag ${state}` }, state)),
            h('p', { class: 'quote' }, text), h('p', { class: 'hint' }, script), source && folded('Its script', h('pre', { tabindex: 0 }, source))))),
      ];
    });
  }
  return { element: h('div', { class: 'tab' }, slot.element), update };
}
