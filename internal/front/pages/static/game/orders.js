// The Orders tab: the sheet, and a control for each thing that the phase lets a seat say.

import { button, capital, field, folded, form, h, row, section } from '../dom.js';
import { onceButton } from '../once.js';
import { Slot } from '../slot.js';
import { adviceView, suggest } from './advice.js';
import { dealsView } from './deals-view.js';
import { endingVote } from './ending.js';
import { ballot, proposalForm } from './proposals.js';
import { phraseForm } from './phrases.js';
import { readiness } from './readiness.js';
import { notesOf } from './report.js';
import { sheetView } from './sheet-view.js';
import { spaceOf, without } from './sheet.js';

/** @import {Deal} from '../types.js' */
/** @import {Deals} from './deals.js' */
/** @import {Offering} from './offering.js' */
/** @import {Ordering} from './ordering.js' */
/** @import {Session} from './session.js' */
/** @import {Sheet} from './sheet.js' */
/** @import {TypingBox} from './typing.js' */

/** @typedef {'done'|'waiting'|'refused'} Mark */

/** @type {Record<Mark, string>} */
const markWords = { done: 'ordered', waiting: 'not saved yet', refused: 'an order was refused' };

/** Says how each unit's order stands, by its space. Only one that is on file gets a tick. @param {Session} session @param {Sheet} sheet */
function marksOf({ filed }, sheet) {
  const lines = sheet.lines;
  /** @type {Record<string, Mark>} */
  const marks = {};
  for (const statement of filed) marks[spaceOf(statement) ?? ''] = 'done';
  for (const { space } of sheet.remarks.refusals) marks[space ?? ''] = 'refused';
  for (const line of [...lines.filter(line => line.waiting), ...without(filed, lines)]) marks[spaceOf(line) ?? ''] = 'waiting';
  return marks;
}

/** The units, as buttons: the keyboard's way in. @param {Session} session @param {Ordering} ordering @param {Record<string, Mark>} marks */
function unitButtons(session, ordering, marks) {
  const { subjects } = ordering;
  const focus = (/** @type {number} */ i) => () => /** @type {HTMLElement|null} */ (document.querySelector(`.units [data-key="${CSS.escape(subjects[i].space)}"]`))?.focus({ preventScroll: true });
  return subjects.map(({ space, label }, i) => {
    const counter = Object.values(session.game.hints.counters ?? {}).find(({ spaces }) => spaces[space]);
    const number = counter?.spaces[space];
    const name = [counter ? `${label} ${number} ${counter.words}` : label, session.game.spaces[space], markWords[marks[space]]].filter(Boolean).join(', ');
    const begin = () => {
      session.lookAt('');
      return ordering.begin(space, focus(i));
    };
    return button([label, number && [' ', h('b', {}, number)]], begin, { class: marks[space], 'data-key': space, 'aria-label': name });
  });
}

/**
 * Keeps room for the units until the server has said what they can do. Otherwise the buttons below would jump as someone aims at one.
 * @param {Session} session @param {Record<string, Mark>} marks
 */
function awaitedUnits({ game, seat, canSend }, marks) {
  if (!canSend || game.takes !== 'moves') return undefined;
  const own = game.pieces.filter(piece => piece.seat === seat);
  return own.map(({ space, text }) => h('button', { type: 'button', class: marks[space], disabled: true }, text));
}

/** @param {Sheet} sheet */
function nameForm(sheet) {
  const box = h('input', { maxlength: 40, value: sheet.find('name')?.fields?.name ?? '', placeholder: 'Ruritania' });
  const name = () => {
    const chosen = box.value.replace(/[,;]/g, '').trim();
    if (chosen) sheet.file({ subject: 'name', kind: 'name', text: `name ${chosen}`, fields: { name: chosen } });
    else sheet.withdraw(sheet.find('name'));
  };
  box.addEventListener('change', name);
  return form(name, field('Name your country', box));
}

/** @param {Session} session @param {Sheet} sheet */
function aheadForm({ game, seat }, sheet) {
  const units = game.pieces.filter(piece => piece.seat === seat && !piece.dislodged).map(piece => piece.text).sort();
  const unless = ' if {Only if (optional):text?}';
  /** @type {Record<string, string>} */
  const patterns = {};
  if (game.takes === 'moves' && units.length > 0) patterns['Retreat, if dislodged'] = `retreat {Unit:${units.join('|')}}: {To, the best first:spaces}`;
  if (game.phase.startsWith('F') && units.length > 0) {
    patterns['Build this Winter'] = `build {Unit:A|F} {In:space}${unless}`;
    patterns['Remove this Winter'] = `remove {The unit then in:space}${unless}`;
  }
  if (Object.keys(patterns).length === 0) return undefined;
  return folded('Send orders ahead',
    h('p', { class: 'hint' }, 'If these cover all that falls due, the game need not wait for you. A condition reads like “I own Bel”.'),
    phraseForm(game, patterns, 'Add', statement => sheet.add(statement)));
}

/** @param {Session} session @param {Sheet} sheet @param {HTMLElement} status */
function sandboxButtons(session, sheet, status) {
  const { phase, over } = session.hosting;
  const process = async () => {
    await sheet.flush();
    await session.changeOnce('POST /process', { phase });
  };
  return [
    onceButton('Undo', () => session.changeOnce('POST /undo', { phase }), { disabled: session.game.phases.length < 2 }),
    status,
    onceButton('Process', process, { class: 'primary large', disabled: over }),
  ];
}

/** @param {{session: Session, sheet: Sheet, ordering: Ordering, typing: TypingBox, deals: Deals, offering: Offering, saidAbout: (deal: Deal) => string|undefined}} parts */
export function ordersTab(parts) {
  const { session, sheet, ordering, typing, deals } = parts;
  const [lead, units, words, controls, proposing, votes, ahead, more, notes] = ['stack', 'units', 'row', 'stack', 'stack', 'stack', '', 'stack', 'stack'].map(name => new Slot(name));
  const ending = new Slot();
  const footer = new Slot('footer');
  const view = sheetView(session, sheet, typing);
  const dealing = dealsView(parts);
  const advice = adviceView(session);
  const element = h('div', { class: 'tab' }, h('div', { class: 'stack' },
    lead.element, view.unsent, units.element, words.element, controls.element, proposing.element, votes.element, dealing.cards,
    view.element, dealing.maker, ahead.element, ending.element, more.element, advice.element, notes.element), footer.element);

  async function askBot() {
    await suggest(session, sheet);
    if (advice.element.hasChildNodes()) advice.element.scrollIntoView({ block: 'center' });
  }

  function update() {
    const { game, hosting, seat, place, canSend } = session;
    const marks = marksOf(session, sheet);
    const turn = [game.phase, seat, canSend];
    const last = game.phases.slice(0, -1).findLast(phase => phase.endsWith('M')) ?? game.phases.at(-2);
    view.update();
    dealing.update();
    advice.update();
    lead.show([turn, last, game.seats[seat], hosting.heading], () => [
      h('div', { class: 'spread' }, h('h2', {}, hosting.over ? hosting.heading : game.title), last && button('Last results', () => session.lookAt(last), { class: 'link' })),
      game.hints.lead && h('p', {}, game.hints.lead),
      !hosting.over && game.seats[seat].role === 'eliminated' && h('p', { class: 'notice' }, 'You are out of the game, but can stay to watch and to write.'),
      hosting.locked && h('p', { class: 'notice' }, 'Orders are locked while the GM orders its own unit.'),
    ]);
    units.show([turn, ordering.subjects, game.units[seat], marks, game.hints.counters], () =>
      ordering.subjects.length > 0 ? unitButtons(session, ordering, marks) : awaitedUnits(session, marks));
    const sayable = ordering.words.map(step => step.key).filter(word => word !== 'waive' || game.phase.endsWith('A'));
    words.show([turn, sayable], () => sayable.map(word => {
      const control = button(word === 'waive' ? 'Waive a build' : `${capital(word)}…`, () => ordering.say(word, () => control.focus()));
      return control;
    }));
    controls.show([turn, sheet.rewrites('name')], () => [
      session.offers('name') && game.seats[seat].name === seat && nameForm(sheet),
      session.offers('rename') && section('Mend a name', phraseForm(game, { Rename: 'rename {A space, or “nation”:text} as {Its new name:text}' }, 'Rename', text => sheet.add(text))),
    ]);
    proposing.show([turn, sheet.rewrites('propose')], () => session.offers('propose') && proposalForm(session, sheet));
    votes.show([turn, game.proposals, sheet.rewrites('vote')], () => session.offers('vote') && ballot(game, sheet));
    ahead.show([turn, game.units[seat]], () => canSend && aheadForm(session, sheet));
    const undo = sheet.undoable?.label;
    const holders = hosting.roster.map(({ holder }) => holder);
    ending.show([turn, game.seats, holders, sheet.rewrites('draw')], () => session.offers('draw') && game.takes === 'moves' && endingVote(session, sheet));
    more.show([turn, undo], () =>
      canSend && game.takes && row(onceButton('Let a bot suggest', askBot), onceButton('Clear all', () => sheet.clear()), undo && button(undo, () => sheet.undo())));
    notes.show(game.notes, () => notesOf(game, false));
    footer.show([turn, place, game.seats[seat], hosting.waitingFor, hosting.awaits, hosting.gmOwes, hosting.over, deals.conflicting], () =>
      hosting.sandbox ? sandboxButtons(session, sheet, view.status) : canSend && readiness(session, sheet, ordering, deals, view.status));
  }
  return { element, update };
}
