// The Press tab.

import { newID } from '../api.js';
import { button, checkbox, dialog, explain, form, h, ticked, toast } from '../dom.js';
import { keep, recall } from '../keyring.js';
import { Slot } from '../slot.js';
import { list, localTime, phaseName, seatName } from '../words.js';
import { answerButtons, dealTag } from './deal-cards.js';
import { swatch } from './players.js';

/** @import {Deal, Message} from '../types.js' */
/** @import {Deals} from './deals.js' */
/** @import {Session} from './session.js' */

/** @typedef {{text: string, unsigned: boolean, id: string}} Draft one thread's message. Its id changes with its words, so sending it again does no harm. */

/** @param {Session} session @param {Deals} deals @param {(seat: string) => void} beginOffer */
export function pressTab(session, deals, beginOffer) {
  /** @type {Message[]} */
  const messages = [];
  /** The ids that the server has confirmed. @type {Set<string>} */
  const sent = new Set();
  let thread = 'public';
  /** The seat whose messages these are. @type {string|undefined} */
  let reader;
  /** What the thread held when it was last scrolled to its end. A change to an old offer must not scroll it again. */
  let scrolledTo = '';
  /** The seats that were muted when the messages were fetched. */
  let fetchedMuting = '';
  let loading = Promise.resolve();
  const [threads, talk, sender] = [new Slot('threads'), new Slot('talk'), new Slot('spread')];
  const box = h('textarea', { rows: 2, maxlength: 10000, required: true, 'aria-label': 'Your message' });
  const anonymous = checkbox(false);
  const me = () => (session.isGM ? 'GM' : session.seat);
  const draftKey = () => `message ${session.id} ${me()} ${thread}`;
  const title = (/** @type {string} */ key) => ({ public: 'Everyone', anonymous: 'Anonymous' })[key] ?? list(key.split(',').map(id => seatName(session.game, id)));
  const mutedSeats = () => session.hosting.roster.filter(place => place.muted).map(place => place.seat);

  /** Fetches what is new, or everything if a mute has changed which words the reader gets. */
  function load() {
    const fetch = async () => {
      const muting = mutedSeats().join();
      if (muting !== fetchedMuting) messages.length = 0;
      fetchedMuting = muting;
      for (let more = true; more; ) {
        const page = await session.call('GET /press', undefined, { after: String(messages.length) });
        // Each seat numbers its messages differently, so a standby who is seated starts again.
        const stale = page.reader !== reader && messages.length > 0;
        reader = page.reader;
        if (stale) messages.length = 0;
        else messages.push(...page.messages);
        more = stale || page.more;
      }
      session.changed();
    };
    return (loading = loading.then(fetch).catch(() => {})); // the next greeting tries again
  }

  /** @param {string} key */
  function open(key) {
    thread = key;
    showDraft();
    session.changed();
  }

  function showDraft() {
    /** @type {Draft|undefined} */
    const draft = recall(draftKey());
    box.value = draft?.text ?? '';
    anonymous.checked = draft?.unsigned ?? false;
  }

  function keepDraft() {
    const draft = { text: box.value, unsigned: anonymous.checked, id: newID() };
    keep(draftKey(), draft.text || draft.unsigned ? draft : undefined);
  }

  async function send() {
    const key = draftKey();
    if (recall(key)?.text !== box.value) keepDraft(); // another tab has written over it
    /** @type {Draft} */
    const { text, unsigned, id } = recall(key);
    await session.call('POST /press', { id, to: thread === 'public' ? [] : thread.split(','), text, anonymous: anonymous.isConnected && unsigned });
    // Meanwhile more may have been typed, or another thread opened.
    /** @type {Draft|undefined} */
    const now = recall(key);
    if (now?.text.startsWith(text) && !sent.has(id)) keep(key, { ...now, text: now.text.slice(text.length).trimStart(), id: newID() });
    sent.add(id);
    if (key === draftKey()) showDraft();
    await load();
  }

  /** @param {string[]} others */
  async function newGroup(others) {
    const boxes = others.map(() => checkbox(false));
    const wanted = await dialog('Write to several', boxes.map((tick, i) => ticked(seatName(session.game, others[i]), tick)), 'Begin');
    const members = others.filter((_, i) => boxes[i].checked).sort();
    if (wanted && members.length > 0) open(members.join(','));
  }

  /** Makes the button that mutes the open thread's seat, or lets it be heard again. */
  function muteButton() {
    const seat = thread;
    const muted = mutedSeats().includes(seat);
    const toggle = async () => {
      const consequence = 'You will not see what it writes, in private or in public, unless that is unsigned. It is not told, and you can unmute it at any time.';
      if (!muted && !(await dialog(`Mute ${title(seat)}?`, consequence, 'Mute'))) return;
      await session.change(`PUT /seats/${encodeURIComponent(seat)}/mute`, { muted: !muted });
    };
    return button(`${muted ? 'Unmute' : 'Mute'} ${title(seat)}`, toggle, { class: 'link', 'data-key': 'mute' });
  }

  /** @param {Message} m */
  const mutedHint = m => h('p', { class: 'hint' }, mutedSeats().includes(m.from ?? '') ? 'You have muted this seat.' : ['You have muted this player in ', h('a', { href: '/account' }, 'your account'), '.']);

  // The form does not wait, so that a slow message holds up no other thread.
  const composer = form(() => void send().catch(error => toast(explain(error), true)), box, sender.element);
  composer.classList.add('footer');
  showDraft();
  composer.addEventListener('input', keepDraft);
  box.addEventListener('keydown', event => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && composer.requestSubmit());
  Object.assign(talk.element, { tabIndex: 0, role: 'log', ariaLabel: 'Messages' });
  const element = h('div', { class: 'tab press' }, threads.element, talk.element, composer);

  /** Returns a message's offer as it now stands. The message has it as it stood when it was fetched. @param {Message} m */
  const offerOf = m => m.offer && (deals.find(m.offer.id) ?? m.offer);

  /** An offer that was answered under Orders has been read. @param {Message} m */
  const isUnread = m => m.unread && !['accepted', 'declined'].includes(offerOf(m)?.state ?? '');

  /** Returns the other side's last words about an offer, if they add to its terms. @param {Deal} deal */
  function saidAbout({ id, words, brokenBy }) {
    const said = messages.findLast(m => !m.mine && (m.offer?.id === id || m.closes === id))?.text;
    return said === words || brokenBy ? undefined : said;
  }

  /** @param {Deal|undefined} deal */
  const terms = deal => deal && h('div', { class: 'deal' }, h('p', {}, deal.words), h('div', {}, dealTag(session, deal)), answerButtons(session, deals, deal));

  /** @param {Message} m */
  const letter = m => h('article', { class: m.mine && 'mine' },
    h('header', {}, m.from && swatch(session.game, m.from), h('strong', {}, m.from ? seatName(session.game, m.from) : 'Someone'), m.mine && m.anonymous && '(unsigned)',
      h('time', { datetime: m.sent, title: localTime(m.sent) }, phaseName(session.game, m.phase))),
    m.muted ? mutedHint(m) : m.text !== m.offer?.words && h('p', { dir: 'auto' }, m.text),
    terms(offerOf(m)));

  function update() {
    const { hosting, game } = session;
    const rule = session.isGM || (hosting.over && hosting.settings.press === 'none') || thread === 'GM' ? 'signed' : hosting.settings.press;
    if (mutedSeats().join() !== fetchedMuting) load();
    const shown = messages.filter(m => m.thread === thread);
    if (!element.hidden && !document.hidden && shown.some(m => m.unread)) {
      for (const m of shown) m.unread = false;
      session.call('PUT /press/read', { thread, number: shown.at(-1)?.number }).catch(() => {}); // at worst they show as unread again
    }
    const others = me() ? hosting.roster.map(place => place.seat).filter(id => id !== me()) : [];
    const keys = [...new Set(['public', ...others, ...messages.map(m => m.thread), thread])];
    const unread = keys.map(key => messages.filter(m => m.thread === key && isUnread(m)).length);
    threads.show([keys, unread, thread, game.seats, mutedSeats()], () => [
      keys.map((key, i) => button([key in game.colors && swatch(game, key), title(key), unread[i] > 0 && h('b', { class: 'badge' }, unread[i], h('span', { class: 'unseen' }, ' unread'))], () => open(key), { 'aria-pressed': key === thread, 'data-key': key })),
      others.length > 1 && button('Several…', () => newGroup(others), { class: 'link' }),
      others.includes(thread) && thread !== 'GM' && muteButton(),
    ].flat());
    const bot = hosting.roster.some(place => place.seat === thread && !['player', 'open', 'disorder'].includes(place.holder));
    const latest = JSON.stringify([thread, reader, shown.length, element.hidden]);
    talk.show([latest, game.seats, shown.map(offerOf), shown.map(m => m.muted)], () => {
      if (latest !== scrolledTo) requestAnimationFrame(() => talk.element.scrollTo(0, talk.element.scrollHeight));
      scrolledTo = latest;
      return shown.length > 0 ? shown.map(letter) : h('p', { class: 'hint' }, rule === 'none' ? 'This game has no press, except to the GM.' : bot ? 'A bot plays this seat. It reads offers, but not free text.' : 'Nothing has been said yet.');
    });
    composer.hidden = !me() || rule === 'none' || thread === 'anonymous';
    box.placeholder = `To ${title(thread).replace('Everyone', 'everyone')}`;
    const mayOffer = deals.partners.includes(thread);
    sender.show([rule, mayOffer], () => [
      mayOffer && button('Make an offer…', () => beginOffer(thread)),
      rule === 'either' ? ticked('Leave it unsigned', anonymous) : h('span', { class: 'hint' }, rule === 'anonymous' && 'It goes unsigned.'),
      h('button', { class: 'primary' }, 'Send'),
    ]);
  }
  return { element, update, load, saidAbout, unread: () => messages.filter(isUnread).length };
}
